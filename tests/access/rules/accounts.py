"""Who may use the home page, accounts and notifications."""

from tests.access.rule import (
    ADMIN,
    ANYONE,
    MEMBERS,
    NOBODY,
    OWNER,
    STAFF,
    STRANGER,
    delete,
    form,
    get,
    patch,
    post,
)
from tests.support import PASSWORD

NEW = "another long test password"
NEW_TWICE = {"password1": NEW, "password2": NEW}

RULES = [
    get("/", ANYONE),
    get("/healthz", ANYONE),
    get("/api/v1/", ANYONE),
    get("/api/v1/schema/", ANYONE),
    get("/api/v1/docs/", ANYONE),
    # The link works only while a site has no administrator.
    get("/setup/any-key/", NOBODY, moot=ANYONE),
    post("/setup/any-key/", NOBODY, {"username": "usurper", "password1": NEW}, moot=ANYONE),
    # A stranger's choice of language is kept only in their browser.
    get("/language/", ANYONE),
    post("/language/", MEMBERS, {"language": "th"}, moot=STRANGER),
    get("/api/v1/me/language/", MEMBERS),
    patch("/api/v1/me/language/", MEMBERS, {"language": "th"}),
    # Signing in
    *form("/accounts/signup/", STRANGER, {"username": "newcomer", "password1": NEW}, moot=MEMBERS),
    *form("/accounts/login/", STRANGER, {"login": "deputy", "password": PASSWORD}, moot=MEMBERS),
    *form("/accounts/logout/", MEMBERS, {}, moot=STRANGER),
    *form("/accounts/reauthenticate/", MEMBERS, {"password": PASSWORD}),
    get("/accounts/inactive/", ANYONE),
    # allauth routes these whether or not codes are in use, and here they are not.
    get("/accounts/login/code/confirm/", NOBODY, moot=ANYONE),
    get("/accounts/reauthenticate/code/", NOBODY, moot=MEMBERS),
    get("/accounts/reauthenticate/code/confirm/", NOBODY, moot=MEMBERS),
    # Addresses and passwords. A key in a path is its own proof.
    *form("/accounts/email/", MEMBERS, {"password": PASSWORD, "email": "new@example.org"}),
    get("/accounts/confirm-email/", ANYONE),
    get("/accounts/confirm-email/{email_key}/", ANYONE),
    post("/accounts/confirm-email/{email_key}/", ANYONE),
    *form("/accounts/password/change/", MEMBERS, {"oldpassword": PASSWORD, **NEW_TWICE}),
    get("/accounts/password/reset/", ANYONE),
    post("/accounts/password/reset/", ANYONE, {"email": "nobody@example.org"}, writes=False),
    get("/accounts/password/reset/done/", ANYONE),
    get("/accounts/password/reset/key/{reset_key}/", ANYONE),
    get("/accounts/password/reset/key/done/", ANYONE),
    # Only a guest has no password yet.
    get("/accounts/password/set/", ANYONE),
    get("/account/keep/", MEMBERS),
    post("/account/keep/", OWNER, {"username": "kept", **NEW_TWICE}, owner="guest", moot=MEMBERS),
    # One's own account
    get("/account/", MEMBERS),
    *form("/account/tokens/", MEMBERS, {"name": "A script"}),
    post("/account/tokens/{token_id}/revoke/", OWNER),
    post("/account/bot/", MEMBERS),
    *form("/account/mail/", MEMBERS, {"turn": "on"}),
    get("/account/mail/stop/{stop_key}/", ANYONE),
    post("/account/mail/stop/{stop_key}/", ANYONE),
    get("/api/v1/me/mail/", MEMBERS),
    patch("/api/v1/me/mail/", MEMBERS, {"turn": True}),
    get("/account/export/", MEMBERS),
    *form("/account/delete/", OWNER, {"username": "owner", "password": PASSWORD}, moot=MEMBERS),
    get("/api/v1/me/", MEMBERS),
    get("/api/v1/me/tokens/", MEMBERS),
    post("/api/v1/me/tokens/", MEMBERS, {"name": "A script"}),
    delete("/api/v1/me/tokens/{token_id}/", OWNER),
    post("/api/v1/me/password/", MEMBERS, {"password": PASSWORD, "new_password": NEW}),
    post("/api/v1/me/email/", MEMBERS, {"password": PASSWORD, "email": "new@example.org"}),
    get("/api/v1/me/export/", MEMBERS),
    post("/api/v1/me/delete/", OWNER, {"username": "owner", "password": PASSWORD}, moot=MEMBERS),
    get("/notifications/", MEMBERS, writes=True),
    get("/notifications/stream/", MEMBERS),
    get("/api/v1/me/stream/", MEMBERS),
    get("/api/v1/notifications/", MEMBERS),
    post("/api/v1/notifications/{notification}/read/", OWNER),
    # Other people's accounts
    get("/api/v1/accounts/", ADMIN),
    get("/api/v1/accounts/owner/", ADMIN),
    get("/api/v1/audit-log/", STAFF),
    post("/api/v1/accounts/deputy/role/", ADMIN, {"role": "reviewer"}),
    post("/api/v1/accounts/deputy/reset-link/", ADMIN),
    post("/api/v1/accounts/owner/bot/", OWNER | ADMIN),
    delete("/api/v1/accounts/automaton/bot/", ADMIN),
    post("/api/v1/accounts/owner/revoke-tokens/", ADMIN),
]
