"""Who may use the routes of the campaign and the daily bout. The owner has begun both."""

from tests.access.rule import ANYONE, MEMBERS, OWNER, form, get, post

RULES = [
    get("/campaign/", ANYONE),
    # Starting one makes a stranger a guest account.
    *form("/campaign/start/", ANYONE, {"fighter": "house-judo"}),
    post("/campaign/fight/", OWNER, moot=MEMBERS & ~OWNER),
    get("/api/v1/campaign/", ANYONE),
    post("/api/v1/campaign/", MEMBERS, {"fighter": "house-judo"}),
    post("/api/v1/campaign/fight/", OWNER, moot=MEMBERS & ~OWNER),
    get("/daily/", ANYONE),
    get("/daily/{today}/", ANYONE),
    post("/daily/try/", MEMBERS & ~OWNER, moot=OWNER),
    get("/api/v1/daily/", ANYONE),
    get("/api/v1/daily/{today}/", ANYONE),
    get("/api/v1/daily/{today}/results/", ANYONE),
    post("/api/v1/daily/", MEMBERS & ~OWNER, moot=OWNER),
    # A daily bout is held back until its day ends.
    get("/bouts/{daily_bout}/", OWNER),
    get("/api/v1/bouts/{daily_bout}/", OWNER),
    get("/api/v1/bouts/{daily_bout}/events/", OWNER),
]
