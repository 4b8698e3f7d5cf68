"""Who may use the routes of gyms, promoters, rosters and consent."""

from tests.access.rule import (
    ANYONE,
    MANAGER,
    MEMBERS,
    OTHER_MANAGER,
    OWNER,
    PHOTO,
    PLAYER,
    PROMOTER,
    STAFF,
    WITH_PROFILE,
    delete,
    form,
    get,
    patch,
    post,
    put,
)
from tests.access.rules.admin import model
from tests.access.rules.registry import BOUT, LINK, PASTED, WITHOUT_PROFILE

GYM, API = "/organisations/{gym}/", "/api/v1/organisations/{gym}/"
REVIEW = "/api/v1/review/organisations/"
NEW = {"name": "Dockside", "kind": "gym"}
SIGNED = {"people": ["{unasked_place}"], "file": PHOTO}
SEEN = {"version": "{gym_version}"}

RULES = [
    # What is published. The other manager has a second gym, which waits for review.
    get("/organisations/", ANYONE),
    get(GYM, ANYONE),
    get("/organisations/{waiting_gym}/", OTHER_MANAGER | STAFF),
    get("/api/v1/organisations/", ANYONE),
    get("/api/v1/organisations/?mine=true", MEMBERS),
    get(API, ANYONE),
    get("/api/v1/organisations/{waiting_gym}/", OTHER_MANAGER | STAFF),
    get(API + "people/", ANYONE),
    # Managing one
    *form("/organisations/new/", MEMBERS, NEW),
    get(GYM + "manage/", MANAGER),
    get("/organisations/{promoter}/manage/", PROMOTER),
    *form(GYM + "settings/", MANAGER, {"town": "Quayside"}),
    post(GYM + "managers/", MANAGER, {"username": "deputy"}),
    *form(GYM + "proof/", MANAGER, LINK),
    post("/api/v1/organisations/", MEMBERS, NEW),
    patch(API, MANAGER | STAFF, {"town": "Quayside"}),
    post(API + "proof/", MANAGER, LINK),
    post(API + "managers/", MANAGER | STAFF, {"username": "deputy"}),
    delete("/api/v1/organisations/{waiting_gym}/managers/other_manager/", OTHER_MANAGER | STAFF),
    # The roster. The owner is invited to it, and the player has asked to join.
    *form(GYM + "roster/add/", MANAGER, {"name": "New Face"}),
    *form(GYM + "roster/matches/", MANAGER, {"people": ["{typed_gym}"]}),
    *form(GYM + "roster/{place}/", MANAGER, {"remove": "yes"}),
    get(GYM + "roster/{invited_place}/", MANAGER),
    post(GYM + "roster/{asked_place}/", MANAGER, {"admit": "yes"}),
    *form(GYM + "roster/{unasked_place}/edit/", MANAGER, {"name": "Any", "nickname": "Anvil"}),
    *form(GYM + "roster/{unasked_place}/photo/", MANAGER, {"file": PHOTO}),
    *form(GYM + "consent/", MANAGER, SIGNED),
    get(GYM + "consent/forms/", MANAGER),
    get(GYM + "printing/", MANAGER),
    get(GYM + "cards.pdf?layout=shop&card={gym_card}", MANAGER),
    get(API + "matches/", MANAGER),
    get(API + "roster/", MANAGER),
    post(API + "roster/", MANAGER, {"name": "New Face"}),
    get(API + "roster/{place}/", MANAGER),
    delete(API + "roster/{place}/", MANAGER),
    post(API + "roster/{asked_place}/admit/", MANAGER),
    post(API + "roster/signed-forms/", MANAGER, SIGNED),
    get(API + "print/", MANAGER),
    # What a manager may do for somebody on the roster. Consent is never among it.
    *form("/my-card/add/entry/?for={place}", MANAGER, BOUT),
    get("/my-card/block/{member_block}/", MANAGER),
    get("/my-card/files/photo/{member}/", MANAGER | STAFF),
    get("/api/v1/profiles/{member}/", MANAGER | STAFF),
    patch("/api/v1/profiles/{member}/", MANAGER | STAFF, {"weight_class": "Heavy"}),
    put("/api/v1/profiles/{member}/photo/", MANAGER | STAFF, {"file": PHOTO}),
    post("/api/v1/profiles/{member}/consent/", STAFF),
    delete("/api/v1/profiles/{member}/consent/", STAFF),
    get("/api/v1/blocks/{member_block}/", MANAGER | STAFF),
    post("/api/v1/record-entries/", MANAGER | STAFF, {"fighter": "{member}", **BOUT}),
    post("/api/v1/imports/", MANAGER | STAFF, {"fighter": "{member}", **PASTED}),
    # A spreadsheet
    *form(GYM + "sheets/new/", MANAGER, {"text": "Name\nNew Face\n"}),
    get(GYM + "sheets/blank.csv", MANAGER),
    *form(GYM + "sheets/{sheet}/", MANAGER, {"confirm": "yes"}),
    get(GYM + "sheets/{sheet}/photos/{sheet_photo}/", MANAGER),
    post(API + "sheets/", MANAGER, {"text": "Name\nNew Face\n"}),
    get(API + "sheets/{sheet}/", MANAGER),
    patch(API + "sheets/{sheet}/", MANAGER, {"answers": {"column:2": "ignore"}}),
    delete(API + "sheets/{sheet}/", MANAGER),
    post(API + "sheets/{sheet}/photos/", MANAGER, {"file": PHOTO}),
    post(API + "sheets/{sheet}/confirm/", MANAGER),
    # Its people: whoever holds the key, or the account
    *form("/consent/{roster_code}/", ANYONE, {"agrees": "on"}),
    *form("/consent/{roster_code}/take-over/", WITHOUT_PROFILE, {}, moot=WITH_PROFILE),
    get("/api/v1/consents/{roster_code}/", ANYONE),
    post("/api/v1/consents/{roster_code}/give/", ANYONE),
    post("/api/v1/consents/{roster_code}/leave/", ANYONE),
    post("/api/v1/consents/{roster_code}/withdraw/", ANYONE),
    post("/api/v1/consents/{roster_code}/take-over/", WITHOUT_PROFILE, moot=WITH_PROFILE),
    *form("/my-card/gym/", WITH_PROFILE, {"ask": "{other_gym}"}),
    post("/my-card/gym/", OWNER, {"accept": "{invited_place}"}, moot=PLAYER),
    get("/api/v1/memberships/", MEMBERS),
    get("/api/v1/memberships/matches/", MEMBERS),
    post("/api/v1/memberships/", WITH_PROFILE, {"gym": "{other_gym}"}),
    post("/api/v1/memberships/{invited_place}/accept/", OWNER),
    delete("/api/v1/memberships/{invited_place}/", OWNER),
    # Review
    *model(
        "registry/organisation", "{gym}", STAFF, change={"decide": "verify", "item": "{seen_place}", **SEEN}
    ),
    get("/admin/registry/organisation/photo/{invited_place}/", STAFF),
    get(REVIEW, STAFF),
    get(REVIEW + "{gym}/", STAFF),
    post(
        REVIEW + "{gym}/verify/",
        STAFF,
        {"people": [{"id": "{consented_place}", "version": "{seen}"}], **SEEN},
    ),
    post(REVIEW + "{gym}/send-back/", STAFF, {"people": ["{consented_place}"], "reason": "No."}),
    post(REVIEW + "{gym}/reject/", STAFF, {"reason": "No."}),
]
