"""Who may use the routes of shows, their sheets and the trust in their promoters."""

from tests.access.rule import ADMIN, ANYONE, MEMBERS, PROMOTER, STAFF, delete, form, get, patch, post, put

SHOW = {"name": "Quay Night 9", "date": "2021-05-08", "town": "Saltmouth", "discipline": "boxing"}
SHOW |= {"bout_class": "pro"}
BILL = {"text": "Red,Blue\nEda Gault,Fen Harrow"}
RESULTS = {"text": "Red,Blue,Winner\nEda Gault,Fen Harrow,Red", "link": "https://example.org/report"}
REASON = {"reason": "The evidence is of another show."}

RULES = [
    get("/shows/", ANYONE),
    get("/shows/?when=upcoming", ANYONE),
    get("/shows/{show}/", ANYONE),
    get("/shows/{show_waiting}/", ANYONE),
    get("/shows/{show_ahead}/", ANYONE),
    get("/promoters/{promoter}/shows/", ANYONE),
    get("/api/v1/shows/", ANYONE),
    get("/api/v1/shows/{show}/", ANYONE),
    get("/api/v1/shows/{show_waiting}/", ANYONE),
    get("/api/v1/shows/{show_ahead}/", ANYONE),
    # The promoter
    *form("/promoters/{promoter}/shows/new/", PROMOTER, SHOW),
    *form("/shows/{show}/desk/", PROMOTER, SHOW),
    post("/shows/{show_ahead}/delete/", PROMOTER),
    *form("/shows/{show_ahead}/bill/new/", PROMOTER, BILL),
    *form("/shows/{show}/results/new/", PROMOTER, RESULTS),
    *form("/shows/drafts/{draft_sheet}/", PROMOTER, {"send": ""}),
    post("/shows/sheets/{waiting_sheet}/discard/", PROMOTER),
    post("/api/v1/shows/", PROMOTER, SHOW | {"promoter": "{promoter}"}),
    patch("/api/v1/shows/{show_ahead}/", PROMOTER, {"venue": "The Corn Hall"}),
    delete("/api/v1/shows/{show_ahead}/", PROMOTER),
    post("/api/v1/shows/{show}/sheets/", PROMOTER, RESULTS),
    get("/api/v1/show-sheets/", MEMBERS),
    get("/api/v1/show-sheets/{waiting_sheet}/", PROMOTER | STAFF),
    get("/api/v1/show-sheets/{draft_sheet}/", PROMOTER),
    delete("/api/v1/show-sheets/{bill}/", PROMOTER),
    post("/api/v1/show-sheets/{draft_sheet}/preview/", PROMOTER, {"answers": {"child:cass eyre": "yes"}}),
    post("/api/v1/show-sheets/{draft_sheet}/send/", PROMOTER),
    # Reviewers
    get("/shows/review/", STAFF),
    get("/shows/sheets/{waiting_sheet}/", PROMOTER | STAFF),
    post("/shows/sheets/{waiting_sheet}/", STAFF, {"approve": ""}),
    post("/shows/sheets/{waiting_sheet}/", STAFF, {"send_back": ""} | REASON),
    post("/shows/sheets/{published_sheet}/", STAFF, {"revoke": ""} | REASON),
    post("/api/v1/show-sheets/{waiting_sheet}/review/", STAFF, writes=False),
    post("/api/v1/show-sheets/{waiting_sheet}/approve/", STAFF),
    post("/api/v1/show-sheets/{waiting_sheet}/reject/", STAFF, REASON),
    post("/api/v1/show-sheets/{published_sheet}/revoke/", STAFF, REASON),
    # Administrators
    *form("/promoters/{promoter}/trust/", ADMIN, {"trust": ""}),
    get("/api/v1/promoters/{promoter}/trust/", ADMIN),
    put("/api/v1/promoters/{promoter}/trust/", ADMIN, {"trusted": True}),
]
