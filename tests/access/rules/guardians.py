"""Who may use the routes of a guardian's consent. The owner here is a child."""

from tests.access.rule import ANYONE, OWNER, PHOTO, STAFF, form, get, post
from tests.access.rules.registry import submission

GUARDIAN = {"guardian_name": "Gil Guardian", "phone": "0113 496 0000"}

RULES = [
    get("/my-card/guardian/", OWNER, owner="child"),
    post("/my-card/guardian/", OWNER, {**GUARDIAN, "file": PHOTO}, owner="child"),
    # The secret in the address is the permission.
    *form("{guardian_invitation}", ANYONE, {**GUARDIAN, "agrees": "on"}),
    *form("/guardian/consent/{guardian_key}/", ANYONE, {"withdraw": ""}),
    post("/api/v1/guardian-consents/", OWNER | STAFF, {"profile": "{child}", **GUARDIAN}, owner="child"),
    *submission("guardian", "guardian-consents", owner="child", rejected_owner="child"),
]
