"""Who may trade, print a run of a card, and claim a printed one."""

from tests.access.rule import ANYONE, MANAGER, MEMBERS, OWNER, form, get, post

OTHERS = MEMBERS & ~OWNER
# `owner` has sent "sent_trade" to `opponent`, and has had "received_trade" from them.
GIFT = {"give": ["{spare_copy}"]}
RUN = {"card": "{card}", "size": 2}

RULES = [
    get("/trades/", MEMBERS),
    get("/api/v1/trades/", MEMBERS),
    get("/trades/suggestions/", MEMBERS),
    get("/api/v1/trades/suggestions/", MEMBERS),
    *form("/trades/with/deputy/", OWNER, GIFT, moot=OTHERS),
    post("/api/v1/trades/", OWNER, {"to": "deputy", **GIFT}, moot=OTHERS),
    get("/trades/{received_trade}/counter/", OWNER),
    *(
        rule
        for root in ("", "/api/v1")
        for rule in (
            get(root + "/trades/{sent_trade}/", OWNER),
            post(root + "/trades/{received_trade}/counter/", OWNER, GIFT),
            post(root + "/trades/{received_trade}/accept/", OWNER),
            post(root + "/trades/{received_trade}/decline/", OWNER),
            post(root + "/trades/{sent_trade}/withdraw/", OWNER),
            get(root + "/print-runs/", MEMBERS),
            post(root + "/print-runs/", OWNER, RUN),
            post(root + "/print-runs/", MANAGER, RUN | {"card": "{gym_card}"}),
            get(root + "/print-runs/{print_run}/", OWNER),
            post(root + "/print-runs/{print_run}/cancel/", OWNER),
        )
    ),
    get("/print-runs/{print_run}/cards.pdf", OWNER),
    get("/api/v1/print-runs/{print_run}/print/", OWNER),
    get("/claim/", ANYONE),
    *form("/claim/{printed_code}/", ANYONE, {}),
    get("/api/v1/printed-codes/{printed_code}/", ANYONE),
    post("/api/v1/printed-codes/{printed_code}/claim/", MEMBERS),
]
