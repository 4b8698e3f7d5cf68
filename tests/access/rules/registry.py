"""Who may use the routes of fighters, cards, careers and imports, and the review API."""

from tests.access.rule import (
    ANYONE,
    MEMBERS,
    OWNER,
    PHOTO,
    STAFF,
    WITH_PROFILE,
    delete,
    form,
    get,
    patch,
    post,
    put,
)
from tests.support.filled_site import CAREER

WITHOUT_PROFILE = MEMBERS & ~WITH_PROFILE
BORN = {"birth_date": "1990-05-06"}
LINK = {"link": "https://example.org/report"}
BOUT = {"date": "2020-02-02", "result": "win", "discipline": "boxing", "bout_class": "pro", "kind": "contest"}
TITLE = {"name": "Dock Belt", "date": "2018", "discipline": "boxing"}
BLOCK = {"wins": 1, "losses": 0, "draws": 0, "first_year": 1999, "last_year": 2000, "attested_by": "A gym"}
BLOCK |= {"discipline": "boxing", "bout_class": "pro"}
PASTED = {"text": CAREER, "discipline": "boxing"}
WAITING = [{"submission": "entry", "id": "{entry}"}]
VERIFIED = [{"submission": "entry", "id": "{verified_entry}"}]


def submission(noun, route, *, owner="owner", rejected_owner="owner"):
    """Give the rules that every kind of submission has in common."""
    waiting, rejected = f"{{{noun}}}", f"{{rejected_{noun}}}"
    return [
        get(f"/my-card/{noun}/{waiting}/", OWNER, owner=owner),
        post(f"/my-card/{noun}/{waiting}/", OWNER, {"withdraw": "yes"}, owner=owner),
        get(f"/api/v1/{route}/", MEMBERS, owner=owner),
        get(f"/api/v1/{route}/{waiting}/", OWNER | STAFF, owner=owner),
        delete(f"/api/v1/{route}/{waiting}/", OWNER if noun == "claim" else OWNER | STAFF, owner=owner),
        post(f"/api/v1/{route}/{waiting}/evidence/", OWNER | STAFF, LINK, owner=owner),
        post(f"/api/v1/{route}/{rejected}/appeal/", OWNER, {"grounds": "It is so."}, owner=rejected_owner),
    ]


RULES = [
    # What is published
    get("/fighters/", ANYONE),
    get("/fighters/{profile}/", ANYONE),
    get("/fighters/{profile}/compare/", ANYONE),
    get("/fighters/{profile}/compare/{member}/", ANYONE),
    get("/fighters/{profile}/record.csv", ANYONE),
    get("/fighters/{profile}/record.json", ANYONE),
    get("/cards/?type=fighter", ANYONE),
    get("/cards/art.svg", ANYONE),
    get("/cards/{card}/", ANYONE),
    get("/cards/{card}/photo.jpg", ANYONE),
    get("/cards/{card}/card.png", ANYONE),
    get("/cards/{card}/back.png", ANYONE),
    get("/cards/art/judo-grip-lean-bun-gi-blue.svg", ANYONE),
    get("/cards/{card}/preview.jpg", ANYONE),
    get("/cards/{card}/print.pdf", ANYONE),
    get("/api/v1/fighters/", ANYONE),
    get("/api/v1/fighters/{profile}/", ANYONE),
    get("/api/v1/fighters/{profile}/record/", ANYONE),
    get("/api/v1/fighters/{profile}/compare/{member}/", ANYONE),
    get("/api/v1/rises/", ANYONE),
    get("/api/v1/fighters/{profile}/export/", ANYONE),
    get("/api/v1/fighters/{profile}/export/bouts/", ANYONE),
    get("/api/v1/cards/?type=fighter", ANYONE),
    get("/api/v1/cards/{card}/", ANYONE),
    get("/api/v1/cards/{card}/proof/", ANYONE),
    get("/api/v1/cards/{card}/back/", ANYONE),
    get("/api/v1/cards/{card}/usage/", ANYONE),
    get("/api/v1/cards/{card}/revisions/", ANYONE),
    # Getting a profile. An account has one at most.
    get("/my-card/", ANYONE),
    *form("/my-card/register/", WITHOUT_PROFILE, {"name": "New Face", **BORN}, moot=WITH_PROFILE),
    *form("/my-card/this-is-me/{unclaimed}/", WITHOUT_PROFILE, BORN, moot=WITH_PROFILE),
    get("/api/v1/profiles/claimable/", MEMBERS),
    post("/api/v1/profiles/", WITHOUT_PROFILE, {"name": "New Face"}, moot=WITH_PROFILE),
    post("/api/v1/profiles/enter/", STAFF, {"name": "New Face"}),
    post("/api/v1/claims/", WITHOUT_PROFILE, {"profile": "{unclaimed}"}, moot=WITH_PROFILE),
    post("/api/v1/claims/", STAFF, {"profile": "{unclaimed}", "user": "deputy"}),
    # Keeping it. These pages have no id: each person reaches only their own.
    *form("/my-card/profile/", WITH_PROFILE, {"name": "Any", "gym": "Dockside"}),
    *form("/my-card/photo/", WITH_PROFILE, {"file": PHOTO}),
    *form("/my-card/drawing/", WITH_PROFILE, {"pose": "flex"}),
    *form("/my-card/consent/", WITH_PROFILE, {"consent": "withdrawn"}),
    get("/my-card/files/photo/{profile}/", OWNER | STAFF),
    get("/my-card/files/evidence/{evidence}/", OWNER | STAFF),
    get("/api/v1/profiles/", MEMBERS),
    get("/api/v1/profiles/{profile}/", OWNER | STAFF),
    patch("/api/v1/profiles/{profile}/", OWNER | STAFF, {"gym": "Dockside"}),
    post("/api/v1/profiles/{profile}/consent/", OWNER | STAFF),
    delete("/api/v1/profiles/{profile}/consent/", OWNER | STAFF),
    get("/api/v1/profiles/{profile}/photo/", OWNER | STAFF),
    put("/api/v1/profiles/{profile}/photo/", OWNER | STAFF, {"file": PHOTO}),
    delete("/api/v1/profiles/{profile}/photo/", OWNER | STAFF),
    get("/api/v1/evidence/{evidence}/", OWNER | STAFF),
    # A career. The owner has a role waiting already.
    *form("/my-card/add/entry/", WITH_PROFILE, BOUT),
    *form("/my-card/add/title/", WITH_PROFILE, TITLE),
    *form("/my-card/add/block/", WITH_PROFILE, BLOCK),
    *form("/my-card/add/role/", WITH_PROFILE & ~OWNER, {"role": "cutman"}, moot=OWNER),
    *form("/my-card/add/cornering/", WITH_PROFILE, {"fighter": "{unclaimed}"}),
    *form("/my-card/entry/{verified_entry}/edit/", OWNER, BOUT),
    post("/my-card/entry/{entry}/", OWNER, LINK),
    post("/my-card/entry/{rejected_entry}/", OWNER, {"grounds": "It is so."}),
    post("/api/v1/record-entries/", OWNER | STAFF, {"fighter": "{profile}", **BOUT}),
    post("/api/v1/record-entries/", STAFF, {"fighter": "{profile}", "opponent": "{unclaimed}", **BOUT}),
    post("/api/v1/record-entries/{verified_entry}/edit/", OWNER | STAFF, BOUT),
    post("/api/v1/titles/", OWNER | STAFF, {"profile": "{profile}", **TITLE}),
    post("/api/v1/blocks/", OWNER | STAFF, {"profile": "{profile}", **BLOCK}),
    post("/api/v1/crew-roles/", STAFF, {"profile": "{unclaimed}", "role": "cutman"}),
    post("/api/v1/cornerings/", OWNER | STAFF, {"profile": "{profile}", "fighter": "{unclaimed}"}),
    *submission("entry", "record-entries"),
    *submission("title", "titles"),
    *submission("block", "blocks"),
    *submission("role", "crew-roles"),
    *submission("cornering", "cornerings"),
    *submission("claim", "claims", owner="claimant", rejected_owner="turned_down"),
    # Imports
    get("/imports/", MEMBERS),
    post("/imports/", WITH_PROFILE | STAFF, PASTED, moot=WITHOUT_PROFILE),
    *form("/imports/{upload}/", OWNER, {"discipline": "judo"}),
    get("/imports/{upload}/progress/", MEMBERS),
    post("/imports/{upload}/discard/", OWNER),
    get("/api/v1/imports/", MEMBERS),
    post("/api/v1/imports/", OWNER | STAFF, {"fighter": "{profile}", **PASTED}),
    post("/api/v1/imports/", STAFF, {"verify": True, **PASTED}),
    get("/api/v1/imports/{upload}/", OWNER),
    get("/api/v1/imports/{upload}/rows/", OWNER),
    patch("/api/v1/imports/{upload}/", OWNER, {"discipline": "judo"}),
    delete("/api/v1/imports/{upload}/", OWNER),
    post("/api/v1/imports/{upload}/confirm/", OWNER),
    # Review
    get("/api/v1/review/queue/", STAFF),
    get("/api/v1/review/queue/{profile}/", STAFF),
    post("/api/v1/review/queue/{profile}/take/", STAFF),
    post("/api/v1/review/queue/{profile}/release/", STAFF),
    post("/api/v1/review/verify/", STAFF, {"items": WAITING}),
    post("/api/v1/review/reject/", STAFF, {"items": WAITING, "reason": "No."}),
    post("/api/v1/review/revoke/", STAFF, {"items": VERIFIED, "reason": "No."}),
    post(
        "/api/v1/review/revoke-event/",
        STAFF,
        {"event": "Harbour Night", "year": "{verified_year}", "reason": "Staged."},
    ),
    post("/api/v1/review/merge/", STAFF, {"keep": "{unclaimed}", "duplicate": "{duplicate}"}),
    get("/api/v1/review/doubles/", STAFF),
    post("/api/v1/review/doubles/join/", STAFF, {"keep": "{double}", "duplicate": "{its_twin}"}),
    post("/api/v1/review/doubles/separate/", STAFF, {"entries": ["{double}", "{its_twin}"]}),
    post("/api/v1/review/link-opponent/", STAFF, {"entry": "{verified_entry}", "opponent": "{duplicate}"}),
    post("/api/v1/review/title-level/", STAFF, {"title": "{verified_title}", "level": "national"}),
    post("/api/v1/review/identity/", STAFF, {"profile": "{unclaimed}", "verified": True}),
]
