"""Who may use the routes of bouts and rankings. The owner brings a private deck to each bout."""

from tests.access.rule import ANYONE, MEMBERS, OWNER, form, get, post

RULES = [
    get("/rules/", ANYONE),
    get("/rules/fisto/", ANYONE),
    get("/rules/trading/print-and-play.pdf", ANYONE),
    get("/api/v1/rules/fisto/", ANYONE),
    # Finding a bout. A quick one makes a stranger a guest account.
    get("/play/", ANYONE),
    post("/play/quick/", ANYONE, {"game": "fightcard"}),
    *form("/play/new/", MEMBERS, {"game": "fightcard", "seat": "open"}),
    get("/bouts/{private_table}/", ANYONE),
    get("/bouts/{challenge}/join/", MEMBERS),
    post("/bouts/{challenge}/join/", OWNER, {"heeded": "yes"}),
    post("/bouts/{private_table}/join/?invite={invite}", ANYONE & ~OWNER, {"heeded": "yes"}, moot=OWNER),
    post("/bouts/{challenge}/leave/", OWNER),
    post("/bouts/{finished_bout}/rematch/", OWNER),
    get("/api/v1/bouts/", ANYONE),
    post("/api/v1/bouts/", MEMBERS, {"game": "fightcard"}),
    post("/api/v1/bouts/", OWNER, {"deck": "{deck}"}),
    get("/api/v1/bouts/{private_table}/", ANYONE),
    post("/api/v1/bouts/{challenge}/join/", OWNER),
    post("/api/v1/bouts/{open_table}/join/", OWNER, {"deck": "{deck}"}),
    post("/api/v1/bouts/{private_table}/join/", MEMBERS & ~OWNER, {"invite": "{invite}"}, moot=OWNER),
    post("/api/v1/bouts/{private_table}/join/", OWNER, {"invite": "a guess"}, writes=False),
    post("/api/v1/bouts/{challenge}/leave/", OWNER),
    post("/api/v1/bouts/{finished_bout}/rematch/", OWNER),
    # Playing and watching
    get("/bouts/{bout}/", ANYONE),
    get("/bouts/{bout}/poll/", ANYONE),
    post("/bouts/{bout}/choose/", OWNER, "{choice_form}"),
    post("/bouts/{bout}/concede/", OWNER),
    post("/bouts/{bout}/call-off/", OWNER),
    get("/api/v1/bouts/{bout}/", ANYONE),
    get("/api/v1/bouts/{bout}/events/", ANYONE),
    post("/api/v1/bouts/{bout}/actions/", OWNER, {"prompt": "{prompt}", "action": "{action}"}),
    post("/api/v1/bouts/{bout}/concede/", OWNER),
    post("/api/v1/bouts/{bout}/call-off/", OWNER),
    # Afterwards. A corner and an export show the deck.
    get("/bouts/{finished_bout}/replay/", ANYONE),
    get("/bouts/{finished_bout}/replay/0/", OWNER),
    get("/bouts/{finished_bout}/export/", OWNER),
    get("/api/v1/bouts/{finished_bout}/events/?corner=0", OWNER),
    get("/api/v1/bouts/{finished_bout}/export/", OWNER),
    # Rankings and belts
    get("/rankings/", ANYONE),
    get("/rankings/fisto/", ANYONE),
    get("/players/owner/", ANYONE),
    get("/api/v1/leaderboard/", ANYONE),
    get("/api/v1/belts/", ANYONE),
    get("/api/v1/players/owner/", ANYONE),
]
