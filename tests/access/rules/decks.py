"""Who may use the routes of decks and the lab. The decks called `deck` and `draft` are private."""

from tests.access.rule import ANYONE, MEMBERS, OWNER, delete, form, get, patch, post

LIST = {"text": "3 Jab"}

RULES = [
    get("/decks/", ANYONE),
    get("/decks/people/", ANYONE),
    get("/api/v1/decks/", ANYONE),
    post("/api/v1/decks/check/", ANYONE, {"list": "3 Jab"}, writes=False),
    # Making one
    post("/decks/new/", MEMBERS),
    *form("/decks/import/", MEMBERS, LIST),
    post("/decks/{deck}/copy/", OWNER),
    post("/api/v1/decks/", MEMBERS),
    post("/api/v1/decks/{deck}/copy/", OWNER),
    post("/api/v1/decks/{published_deck}/copy/", MEMBERS),
    # Reading
    get("/decks/{deck}/", OWNER),
    get("/decks/{published_deck}/", ANYONE),
    get("/decks/{deck}/export/", OWNER),
    get("/decks/{draft}/print/", OWNER),
    get("/decks/{deck}/hand/", OWNER),
    get("/decks/{deck}/compare/", OWNER),
    get("/decks/{published_deck}/compare/?with={deck}", OWNER),
    get("/api/v1/decks/{deck}/", OWNER),
    get("/api/v1/decks/{published_deck}/", ANYONE),
    get("/api/v1/decks/{published_deck}/usage/", ANYONE),
    get("/api/v1/decks/{deck}/export/", OWNER),
    get("/api/v1/decks/{draft}/print/", OWNER),
    get("/api/v1/decks/{deck}/hand/", OWNER),
    get("/api/v1/decks/{deck}/analysis/", OWNER),
    get("/api/v1/decks/{deck}/compare/{published_deck}/", OWNER),
    get("/api/v1/decks/{published_deck}/compare/{deck}/", OWNER),
    # Publishing a deck opens neither its history nor its builder.
    get("/decks/{published_deck}/history/", OWNER),
    get("/decks/{published_deck}/build/", OWNER),
    get("/decks/{published_deck}/build/state/", OWNER),
    post("/decks/{published_deck}/build/cards/", OWNER, {"changes": '[{"card": "jab", "count": 9}]'}),
    post("/decks/{published_deck}/build/name/", OWNER, {"name": "Mine now"}),
    *form("/decks/{published_deck}/text/", OWNER, LIST),
    post("/decks/{published_deck}/publish/", OWNER, {"published": "false"}),
    post("/decks/{published_deck}/delete/", OWNER),
    post("/decks/{draft}/build/complete/", OWNER),
    post("/decks/{draft}/history/1/restore/", OWNER),
    get("/api/v1/decks/{published_deck}/versions/", OWNER),
    patch("/api/v1/decks/{published_deck}/", OWNER, {"name": "Mine now"}),
    delete("/api/v1/decks/{published_deck}/", OWNER),
    post("/api/v1/decks/{published_deck}/cards/", OWNER, {"changes": [{"card": "jab", "count": 9}]}),
    post("/api/v1/decks/{draft}/complete/", OWNER),
    post("/api/v1/decks/{draft}/versions/1/restore/", OWNER),
    # The lab
    *form("/decks/{deck}/lab/", OWNER, {"bouts": 1000}),
    get("/decks/{published_deck}/lab/?opponent={deck}", OWNER),
    get("/decks/lab/{testers_run}/", OWNER, owner="tester"),
    post("/decks/lab/{testers_run}/cancel/", OWNER, owner="tester"),
    get("/api/v1/lab-runs/", MEMBERS),
    post("/api/v1/lab-runs/", OWNER, {"deck": "{deck}", "bouts": 100}),
    post("/api/v1/lab-runs/", OWNER, {"deck": "{published_deck}", "opponent": "{deck}", "bouts": 100}),
    get("/api/v1/lab-runs/{testers_run}/", OWNER, owner="tester"),
    post("/api/v1/lab-runs/{testers_run}/cancel/", OWNER, owner="tester"),
]
