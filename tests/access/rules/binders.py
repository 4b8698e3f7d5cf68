"""Who may open packs, and see and arrange a binder."""

from tests.access.rule import ANYONE, MANAGER, MEMBERS, OWNER, STAFF, delete, form, get, patch, post

ALL_BUT_OWNER = MEMBERS & ~OWNER
ROOTS = ("", "/api/v1")
PAGES = ("", "sets/", "sets/discipline/boxing/", "sets/gym/{gym}/", "sets/show/{show}/", "wants/")

RULES = [
    get("/packs/", ANYONE),
    get("/packs/odds/", ANYONE),
    post("/packs/open/", ANYONE),
    get("/packs/{pack}/", OWNER),
    get("/api/v1/packs/", MEMBERS),
    get("/api/v1/packs/odds/", ANYONE),
    post("/api/v1/packs/open/", MEMBERS),
    get("/binder/", ANYONE),
    get("/binder/sets/gym/{gym}/", ANYONE),
    # The owner's binder is public, and the hermit's is private.
    *(get(f"{root}/binders/owner/{page}", ANYONE) for root in ROOTS for page in PAGES),
    *(get(f"{root}/binders/hermit/{page}", OWNER, owner="hermit") for root in ROOTS for page in PAGES),
    get("/binders/deputy/preview.jpg", ANYONE),
    get("/api/v1/copies/?mine=true", MEMBERS),
    get("/api/v1/copies/?owner=owner", ANYONE),
    get("/api/v1/copies/?card={card}", ANYONE),
    get("/api/v1/copies/?owner=hermit", OWNER, owner="hermit"),
    *(get(f"{root}/copies/{{own_copy}}/", ANYONE) for root in ROOTS),
    *(get(f"{root}/copies/{{number_one}}/", OWNER) for root in ROOTS),
    *(get(f"{root}/copies/{{private_copy}}/", OWNER, owner="hermit") for root in ROOTS),
    post("/copies/{own_copy}/showcase/", OWNER, {"showcased": "yes"}),
    patch("/api/v1/copies/{own_copy}/", OWNER, {"showcased": True}),
    post("/binder/privacy/", MEMBERS, {"public": "no"}),
    patch("/api/v1/binders/owner/", OWNER, {"public": False}),
    post("/binder/wants/", MEMBERS, {"add": "{card}"}),
    post("/api/v1/wants/", MEMBERS, {"cards": ["{card}"]}),
    delete("/api/v1/wants/{wanted_card}/", OWNER, moot=ALL_BUT_OWNER),
    *form("/fighters/{profile}/collectors/", OWNER | STAFF, {"opted_out": "yes"}),
    *form("/fighters/{member}/collectors/", MANAGER | STAFF, {"opted_out": "yes"}),
    get("/api/v1/profiles/{profile}/collectors/", OWNER | STAFF),
    patch("/api/v1/profiles/{profile}/collectors/", OWNER | STAFF, {"opted_out": True}),
]
