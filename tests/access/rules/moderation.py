"""Who may report, block and moderate, and write the site's own pages."""

from tests.access.rule import ADMIN, ANYONE, MEMBERS, NOBODY, OWNER, STAFF, delete, form, get, patch, post
from tests.access.rules.admin import model

WHY = {"reason": "It is offensive."}
CASE = "/admin/moderation/report/case/player/{nuisance}/"
ALL_BUT_OWNER = MEMBERS & ~OWNER

RULES = [
    *form("/report/player/{user}/", ANYONE, WHY),
    get("/report/deck/{deck}/", NOBODY, moot=ANYONE),
    post("/report/deck/{deck}/", NOBODY, WHY, moot=ANYONE),
    *form("/report/profile/{profile}/removal/", ANYONE, WHY | {"contact": "me@example.org"}),
    get("/report/profile/{child}/", NOBODY, moot=ANYONE),
    post("/api/v1/reports/", ANYONE, {"kind": "player", "subject": "owner", **WHY}),
    get("/api/v1/reports/", STAFF),
    post("/api/v1/reports/{report}/close/", STAFF),
    get("/api/v1/measures/", STAFF),
    post(
        "/api/v1/measures/", STAFF, {"kind": "deck", "subject": "{published_deck}", "action": "hide", **WHY}
    ),
    post("/api/v1/measures/{measure}/undo/", STAFF),
    post("/api/v1/accounts/deputy/suspend/", STAFF, WHY),
    delete("/api/v1/accounts/suspended/suspend/", STAFF),
    *model("moderation/report", "{report}", STAFF, actions={"dismiss": True}),
    *model("moderation/measure", "{measure}", STAFF),
    *form(CASE, STAFF, {"action": "suspend", **WHY}),
    post(CASE, STAFF, {"undo": "{measure}"}),
    post(CASE, STAFF, {"dismissed": "{report}"}),
    *(get(f"/{page}/", ANYONE) for page in ("privacy", "terms", "contact")),
    *form("/admin/site-pages/", ADMIN, {"terms": "Be kind."}),
    get("/api/v1/site-pages/", ANYONE),
    patch("/api/v1/site-pages/", ADMIN, {"terms": "Be kind."}),
    # Only the owner blocks "renamed".
    get("/account/blocked/", MEMBERS),
    get("/api/v1/me/blocked/", MEMBERS),
    post("/players/deputy/block/", MEMBERS),
    post("/api/v1/players/deputy/block/", MEMBERS),
    post("/players/renamed/unblock/", OWNER, moot=ALL_BUT_OWNER),
    delete("/api/v1/players/renamed/block/", OWNER, moot=ALL_BUT_OWNER),
]
