"""What administrators do to accounts."""

from enum import StrEnum

from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.db import transaction
from django.db.models import Q
from django.urls import reverse

from accounts import notifications
from accounts.models import User
from accounts.news.outbox import announce
from accounts.services.standing import require_available
from accounts.services.tokens import tokens_of
from accounts.signals import reviewer_stood_down, tokens_revoked
from common import audit
from common.errors import Forbidden, Refused
from common.web.links import public_url


class Role(StrEnum):
    MEMBER = "member"
    REVIEWER = "reviewer"
    ADMINISTRATOR = "administrator"


def role_of(user: User) -> Role:
    if user.is_superuser:
        return Role.ADMINISTRATOR
    return Role.REVIEWER if user.is_staff else Role.MEMBER


def having_role(role: str) -> Q:
    """Return a filter for the accounts that have exactly this role."""
    return Q(is_staff=role != Role.MEMBER, is_superuser=role == Role.ADMINISTRATOR)


@transaction.atomic
def set_role(actor: User, user: User, role: Role) -> None:
    # Locking every administrator stops two of them from each demoting the other.
    administrators = set(
        User.objects.select_for_update().filter(is_superuser=True, is_active=True).order_by("pk")
    )
    if actor not in administrators:
        raise Forbidden("Only an administrator can grant roles.")
    user.refresh_from_db(from_queryset=User.objects.select_for_update())
    before = role_of(user)
    if before is role:
        return
    require_available(user)
    if user.is_guest and role is not Role.MEMBER:
        # An organiser may hold the link that logs a guest in.
        raise Refused("A guest needs a name and a password before they have a role.", code="guest")
    if administrators == {user}:
        raise Refused("A site needs an administrator. Appoint another one first.", code="last_administrator")
    user.is_superuser = role is Role.ADMINISTRATOR
    user.is_staff = role is not Role.MEMBER
    user.save(update_fields=["is_superuser", "is_staff"])
    audit.record(actor, "role.set", user, before=before, after=role)
    announce(notifications.ROLE_SET, user, [user.pk], role=role)
    if role is Role.MEMBER:
        reviewer_stood_down.send(User, user=user)


def issue_reset_link(actor: User, user: User) -> str:
    """Return a one-use link at which the user chooses a new password, for a site that sends no mail."""
    if not actor.is_administrator:
        raise Forbidden("Only an administrator can issue a password reset link.")
    audit.record(actor, "password.link_issued", user)
    parts = {"uidb36": user_pk_to_url_str(user), "key": default_token_generator.make_token(user)}
    return public_url(reverse("account_reset_password_from_key", kwargs=parts))


@transaction.atomic
def revoke_tokens(actor: User, user: User) -> int:
    """Revoke all of an account's API tokens and switch off its webhooks. Return how many tokens there were.

    Whoever stole a token could have added a webhook with it, and so go on hearing the account's news.
    """
    if not actor.is_administrator:
        raise Forbidden("Only an administrator can revoke another account's tokens.")
    if count := tokens_of(user).count():
        tokens_of(user).delete()
        audit.record(actor, "token.revoked", user, count=count)
        announce(notifications.TOKENS_REVOKED, user, [user.pk])
    tokens_revoked.send(User, user=user, administrator=actor)
    return count
