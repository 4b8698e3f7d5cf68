"""Checks that refuse what a suspension or a block forbids. The `moderation` app makes and lifts those."""

from collections.abc import Collection
from datetime import timedelta

from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY, logout
from django.db.models import Q
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.utils.functional import SimpleLazyObject
from django.utils.translation import gettext as _

from accounts.models import Block, User
from common.errors import Conflict, Forbidden

_SUSPENDED_LOGIN = "suspended_login"
# A suspended person cannot log out, so on a shared computer their password must not count for long.
_SUSPENDED_LOGIN_LASTS = timedelta(minutes=15)


def require_not_suspended(user: User) -> None:
    """Refuse to let a suspended person in, and tell them why."""
    if user.is_suspended:
        raise Forbidden(why_suspended(user), code="suspended")


def require_available(other: User) -> None:
    """Refuse to challenge, invite or appoint a suspended account. The reason is not the caller's to read."""
    if other.is_suspended:
        raise Conflict(_("%(name)s is suspended.") % {"name": other.shown_name}, code="suspended")


def require_may_meet(user: User, others: Collection[User]) -> None:
    """Refuse to bring the user together with anybody who is suspended, or with a block between them."""
    for other in others:
        require_available(other)
    blocks = Block.objects.filter(Q(blocker=user, blocked__in=others) | Q(blocked=user, blocker__in=others))
    if not others or not (found := list(blocks)):
        return
    if own := next((block for block in found if block.blocker_id == user.pk), None):
        message, name = _("You have blocked %(name)s. Unblock them first."), own.blocked.shown_name
    else:
        message, name = _("%(name)s is not available to you."), found[0].blocker.shown_name
    raise Forbidden(message % {"name": name}, code="blocked")


def kept_apart_from(user: User | int, column: str) -> Q:
    """Return a filter for the rows whose `column` is an account that the user blocks, or is blocked by."""
    blocked = Block.objects.filter(blocker=user).values("blocked")
    blockers = Block.objects.filter(blocked=user).values("blocker")
    return Q(**{f"{column}__in": blocked}) | Q(**{f"{column}__in": blockers})


def suspension_notice(request: HttpRequest) -> dict[str, object]:
    """Give templates the reason why a visitor's session no longer logs them in, if it is a suspension."""

    def notice() -> str:
        user = _suspended_account(getattr(request, "session", {}).get(SESSION_KEY))
        return why_suspended(user) if user else ""

    return {"suspension_notice": SimpleLazyObject(notice)}


def note_suspended_login(request: HttpRequest, user: User) -> None:
    """Remember for a short while that this browser gave a suspended account's password."""
    logout(request)
    until = timezone.now() + _SUSPENDED_LOGIN_LASTS
    request.session[_SUSPENDED_LOGIN] = [user.pk, until.timestamp()]


def suspended_visitor(request: HttpRequest) -> User | None:
    """Return the suspended account that a visitor has shown to be theirs, to export or delete it.

    They have just given its password or, if it is a guest's, they still have its session.
    """
    user_id, until = request.session.get(_SUSPENDED_LOGIN, (None, 0))
    if timezone.now().timestamp() < until:
        return _suspended_account(user_id)
    user, proof = _suspended_account(request.session.get(SESSION_KEY)), request.session.get(HASH_SESSION_KEY)
    return user if user and constant_time_compare(proof or "", user.get_session_auth_hash()) else None


def _suspended_account(user_id: int | str | None) -> User | None:
    return User.objects.filter(pk=user_id).exclude(suspended_at=None).first() if user_id else None


def why_suspended(user: User) -> str:
    return _("A moderator has suspended your account: %(reason)s") % {"reason": user.suspension_reason}
