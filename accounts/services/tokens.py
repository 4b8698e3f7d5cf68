"""Making and revoking API tokens.

Only a token's hash and its first characters, which serve as its id, are stored.
"""

from collections.abc import Collection
from datetime import datetime

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from knox.models import AuthToken

from accounts.models import TOKEN_NAME_LENGTH, TokenName, TokenScopes, User
from accounts.scopes import Scope
from accounts.services.lookup import lock_account
from accounts.services.standing import require_available
from common import audit
from common.errors import Conflict, Forbidden, NotFound, Refused
from common.names import name_problem

MOST_TOKENS = 20
MOST_DAYS = 3650


def all_tokens() -> QuerySet[AuthToken]:
    """Return every token, annotated with `has_expired` and its `scopes`, which are None for no limit."""
    has_expired = Q(expiry__isnull=False, expiry__lte=timezone.now())
    tokens: QuerySet[AuthToken] = AuthToken.objects.annotate(
        scopes=F("limit__names"), has_expired=has_expired
    )
    return tokens


def tokens_of(user: User) -> QuerySet[AuthToken]:
    """Return the user's tokens, newest first, each annotated with its `name` too."""
    named: QuerySet[AuthToken] = all_tokens().annotate(name=F("label__name"))
    return named.filter(user=user).order_by("-created")


@transaction.atomic
def issue_token(
    user: User,
    name: str = "Command line",
    scopes: Collection[str] | None = None,
    expires_at: datetime | None = None,
) -> str:
    """Make a token for any account that is not suspended, and return its text, which cannot be read again."""
    # The lock makes a suspension either come first, or find this token and revoke it.
    require_available(lock_account(user))
    row, token = AuthToken.objects.create(user)
    TokenName.objects.create(token=row, name=name)
    limits: dict[str, object] = {}
    if scopes is not None:
        limits["scopes"] = names = [scope.value for scope in Scope if scope in scopes]
        TokenScopes.objects.create(token=row, names=names)
    if expires_at:
        limits["expires"] = timezone.localdate(expires_at).isoformat()
        AuthToken.objects.filter(pk=row.pk).update(expiry=expires_at)
    audit.record(user, "token.issued", user, **limits)
    return str(token)


@transaction.atomic
def create_token(
    user: User,
    name: str,
    scopes: Collection[str] | None = None,
    expires_at: datetime | None = None,
    *,
    maker: AuthToken | None = None,
) -> str:
    """Make a token that a user has asked for. It expires no later than `maker`, the token that asked."""
    if user.is_guest:
        # Whoever holds a guest's link could otherwise keep a way in after the link is renewed.
        detail = _("Give your guest account a name and a password before you make a token.")
        raise Forbidden(detail, code="guest")
    name = " ".join(name.split())
    if not 0 < len(name) <= TOKEN_NAME_LENGTH or name_problem(name):
        detail = _("Give the token a name of up to %(most)d printable characters.")
        raise Refused.about("name", detail % {"most": TOKEN_NAME_LENGTH})
    if expires_at and not 0 <= (expires_at - timezone.now()).days <= MOST_DAYS:
        detail = _("Give a time in the next ten years, or none for a token that never expires.")
        raise Refused.about("expires_at", detail)
    if maker and maker.expiry:
        expires_at = min(expires_at or maker.expiry, maker.expiry)
    lock_account(user)
    # Names are unique, or else reloading the page that shows a new token would make another.
    if TokenName.objects.filter(token__user=user, name=name).exists():
        raise Conflict(_("You already have a token named “%(name)s”.") % {"name": name}, code="name_taken")
    if tokens_of(user).count() >= MOST_TOKENS:
        detail = _("An account can have %(most)d tokens. Revoke one first.") % {"most": MOST_TOKENS}
        raise Conflict(detail, code="too_many_tokens")
    return issue_token(user, name, scopes, expires_at)


@transaction.atomic
def revoke_token(user: User, token_id: str) -> None:
    deleted, _by_model = AuthToken.objects.filter(user=user, token_key=token_id).delete()
    if not deleted:
        raise NotFound(_("You have no such token. It may have been revoked already."))
    audit.record(user, "token.revoked", user)
