"""Who may use each page and action of the admin."""

from tests.access.rule import ADMIN, ANYONE, NOBODY, STAFF, form, get, post
from tests.access.rules.registry import BLOCK, BOUT, TITLE

OWN = {"profile": "{profile}"}
PERSON = {"name": "New Face", "consent": "not_given"}
VERIFY = {"decide": "verify", "item": "entry-{entry}"}


def model(path, row, viewers, *, add=None, change=None, actions=()):
    """Give the rules for a model's pages.

    `add` and `change` are form bodies that work for its viewers. Without one, nobody may add or change.
    """
    rows, one = f"/admin/{path}/", f"/admin/{path}/{row}/"
    return [
        get(rows, viewers),
        # This only redirects to `change/`.
        get(one, STAFF),
        get(f"{one}history/", viewers),
        get(f"{one}change/", viewers),
        post(f"{one}change/", viewers, change) if change else post(f"{one}change/", NOBODY, moot=viewers),
        *form(f"{rows}add/", viewers if add else NOBODY, add or {}),
        *form(f"{one}delete/", NOBODY, {"post": "yes"}),
        *(action(path, name, [row], viewers, writes) for name, writes in dict(actions).items()),
    ]


def action(path, name, rows, allowed, writes):
    """Give the rule for an action on a list. One that does not write leads to a page that does."""
    body = {"action": name, "_selected_action": rows, "index": 0}
    return post(f"/admin/{path}/", allowed, body, writes=writes)


DECIDING = {"verify": True, "review": False}
RULES = [
    get("/admin/", STAFF),
    get("/admin/registry/", STAFF),
    get("/admin/jsi18n/", STAFF),
    get("/admin/login/", STAFF),
    post("/admin/logout/", STAFF, moot=ANYONE),
    get("/admin/autocomplete/?app_label=registry&model_name=title&field_name=profile", STAFF),
    get("/admin/autocomplete/?app_label=registry&model_name=claim&field_name=user", ADMIN),
    # "View on site", which only redirects, and the route that catches every other address.
    get("/admin/r/{user_type}/{user}/", NOBODY, moot=STAFF),
    get("/admin/nowhere", NOBODY, moot=STAFF),
    # Administration
    *model(
        "accounts/user",
        "{user}",
        ADMIN,
        actions={"make_reviewer": True, "make_administrator": True, "reset_links": True},
    ),
    action("accounts/user", "mark_as_bot", ["{user}"], ADMIN, writes=True),
    action("accounts/user", "unmark_as_bot", ["{bot_account}"], ADMIN, writes=True),
    action("accounts/user", "revoke_tokens", ["{user}"], ADMIN, writes=True),
    action("accounts/user", "make_member", ["{reviewer}"], ADMIN, writes=True),
    *model("bouts/bout", "{bout}", ADMIN, actions={"void": False}),
    post(
        "/admin/bouts/bout/", ADMIN, {"action": "void", "_selected_action": "{bout}", "reason": "It hangs."}
    ),
    *model("tournaments/tournament", "{event}", ADMIN),
    *model("tournaments/league", "{league}", ADMIN),
    *model("common/auditentry", "{audit_entry}", STAFF),
    # Review
    *model("registry/queue", "{profile}", STAFF, change=VERIFY, actions={"take": True, "release": True}),
    get("/admin/registry/queue/people/?app_label=registry&model_name=title&field_name=profile", STAFF),
    post("/admin/registry/queue/{withdrawn}/change/", STAFF, {"settle": "cleared", "mention": "{mention}"}),
    post("/api/v1/review/settle-mentions/", STAFF, {"mentions": ["{mention}"], "outcome": "linked"}),
    get("/admin/common/auditentry/?profile={profile}&q=quill", STAFF),
    post("/admin/registry/queue/selection/", STAFF, {"shown": "entry-{entry}", **VERIFY}),
    *form("/admin/registry/queue/merge/?keep={unclaimed}&duplicate={duplicate}", STAFF, {}),
    *form("/admin/registry/queue/doubles/", STAFF, {"one": "{double}", "other": "{its_twin}", "keep": "one"}),
    post("/admin/registry/queue/doubles/", STAFF, {"one": "{double}", "other": "{its_twin}", "keep": "both"}),
    *form(
        "/admin/registry/queue/revoke-event/?event=Harbour+Night&year={verified_year}",
        STAFF,
        {"reason": "No."},
    ),
    *model("registry/profile", "{duplicate}", STAFF, add=PERSON, change=PERSON),
    action("registry/profile", "merge", ["{unclaimed}", "{duplicate}"], STAFF, writes=False),
    *model(
        "registry/recordentry",
        "{entry}",
        STAFF,
        add={"fighter": "{profile}", **BOUT},
        change=BOUT,
        actions=DECIDING,
    ),
    action("registry/recordentry", "revoke_event", ["{verified_entry}"], STAFF, writes=False),
    *model(
        "registry/title",
        "{verified_title}",
        STAFF,
        add=OWN | TITLE,
        change=OWN | {"name": "Harbour Belt", "date": "2015", "discipline": "boxing", "level": "national"},
        actions={"review": False},
    ),
    # A title needs a level, so this leads to the desk with a request for one.
    post("/admin/registry/title/", NOBODY, {"action": "verify", "_selected_action": "{title}"}, moot=STAFF),
    *model("registry/attestedblock", "{block}", STAFF, add=OWN | BLOCK, actions=DECIDING),
    *model(
        "registry/crewapplication",
        "{role}",
        STAFF,
        add={"profile": "{unclaimed}", "role": "cutman"},
        actions=DECIDING,
    ),
    *model(
        "registry/cornering", "{cornering}", STAFF, add=OWN | {"fighter": "{unclaimed}"}, actions=DECIDING
    ),
    *model(
        "registry/guardianconsent",
        "{guardian}",
        STAFF,
        add={"profile": "{child}", "guardian_name": "Gail Guardian"},
        actions=DECIDING,
    ),
    *model(
        "registry/claim",
        "{claim}",
        STAFF,
        add={"profile": "{unclaimed}", "username": "deputy"},
        actions=DECIDING,
    ),
]
