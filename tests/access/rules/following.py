"""Who may follow. The owner follows `unclaimed` and `other_gym`, and a stranger is made a guest."""

from tests.access.rule import ANYONE, MEMBERS, OWNER, delete, get, post

_OTHERS = MEMBERS & ~OWNER

RULES = [
    get("/feed/", ANYONE),
    get("/feed/following/", MEMBERS),
    post("/fighters/{profile}/follow/", ANYONE),
    post("/fighters/{unclaimed}/unfollow/", OWNER, moot=_OTHERS),
    post("/organisations/{gym}/follow/", ANYONE),
    post("/organisations/{other_gym}/unfollow/", OWNER, moot=_OTHERS),
    get("/api/v1/feed/", MEMBERS),
    get("/api/v1/feed/upcoming/", MEMBERS),
    get("/api/v1/following/fighters/", MEMBERS),
    get("/api/v1/following/gyms/", MEMBERS),
    post("/api/v1/fighters/{profile}/follow/", MEMBERS),
    delete("/api/v1/fighters/{unclaimed}/follow/", OWNER, moot=_OTHERS),
    post("/api/v1/organisations/{gym}/follow/", MEMBERS),
    delete("/api/v1/organisations/{other_gym}/follow/", OWNER, moot=_OTHERS),
]
