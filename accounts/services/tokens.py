"""Making and revoking API tokens.

Only a token's hash and its first characters, which serve as its id, are stored.
"""

from django.db import transaction
from django.db.models import F, QuerySet
from knox.models import AuthToken

from accounts.models import TOKEN_NAME_LENGTH, TokenName, User
from accounts.services.lookup import lock_account
from accounts.services.standing import require_available
from common import audit
from common.errors import Conflict, Forbidden, NotFound, Refused
from common.names import name_problem

MOST_TOKENS = 20


def tokens_of(user: User) -> QuerySet[AuthToken]:
    """Return the user's tokens, newest first, each annotated with its `name`."""
    named: QuerySet[AuthToken] = AuthToken.objects.annotate(name=F("label__name"))
    return named.filter(user=user).order_by("-created")


@transaction.atomic
def issue_token(user: User, name: str = "Command line") -> str:
    """Make a token for any account that is not suspended, and return its text, which cannot be read again."""
    # The lock makes a suspension either come first, or find this token and revoke it.
    require_available(User.objects.select_for_update(no_key=True).get(pk=user.pk))
    row, token = AuthToken.objects.create(user)
    TokenName.objects.create(token=row, name=name)
    audit.record(user, "token.issued", user)
    return str(token)


@transaction.atomic
def create_token(user: User, name: str) -> str:
    """Make a token that a user has asked for, after checking its name and how many they have."""
    if user.is_guest:
        # Whoever holds a guest's link could otherwise keep a way in after the link is renewed.
        raise Forbidden(
            "Give your guest account a name and a password before you make a token.", code="guest"
        )
    name = " ".join(name.split())
    if not 0 < len(name) <= TOKEN_NAME_LENGTH or name_problem(name):
        detail = f"Give the token a name of up to {TOKEN_NAME_LENGTH} printable characters."
        raise Refused.about("name", detail)
    lock_account(user)
    # Names are unique, or else reloading the page that shows a new token would make another.
    if TokenName.objects.filter(token__user=user, name=name).exists():
        raise Conflict(f"You already have a token named “{name}”.", code="name_taken")
    if tokens_of(user).count() >= MOST_TOKENS:
        raise Conflict(f"An account can have {MOST_TOKENS} tokens. Revoke one first.", code="too_many_tokens")
    return issue_token(user, name)


@transaction.atomic
def revoke_token(user: User, token_id: str) -> None:
    deleted, _ = AuthToken.objects.filter(user=user, token_key=token_id).delete()
    if not deleted:
        raise NotFound("You have no such token. It may have been revoked already.")
    audit.record(user, "token.revoked", user)
