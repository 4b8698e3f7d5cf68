"""Who may see and change a webhook: only its owner. No worker runs in a walk, so nothing is sent."""

from tests.access.rule import MEMBERS, OWNER, delete, form, get, patch, post

NEW = {"url": "https://receiver.invalid/new", "events": ["bout.finished"], "format": "standard"}

RULES = [
    *form("/webhooks/new/", MEMBERS, NEW),
    *form("/webhooks/{webhook}/edit/", OWNER, NEW),
    post("/webhooks/{webhook}/off/", OWNER),
    post("/webhooks/{stopped_webhook}/on/", OWNER),
    post("/webhooks/{webhook}/delete/", OWNER),
    post("/api/v1/webhooks/", MEMBERS, NEW),
    patch("/api/v1/webhooks/{webhook}/", OWNER, NEW),
    delete("/api/v1/webhooks/{webhook}/", OWNER),
    get("/api/v1/webhooks/{webhook}/secret/", OWNER),
    get("/api/v1/webhooks/{webhook}/deliveries/", OWNER),
    *(
        rule
        for root in ("", "/api/v1")
        for rule in (
            get(root + "/webhooks/", MEMBERS),
            get(root + "/webhooks/{webhook}/", OWNER),
            post(root + "/webhooks/{webhook}/renew-secret/", OWNER),
            post(root + "/webhooks/{webhook}/test/", OWNER),
            get(root + "/webhooks/{webhook}/deliveries/{delivery}/", OWNER),
            post(root + "/webhooks/{webhook}/deliveries/{delivery}/resend/", OWNER),
        )
    ),
]
