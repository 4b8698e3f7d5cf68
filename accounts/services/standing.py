"""Checks that refuse what a suspension or a block forbids. The `moderation` app makes and lifts those."""

from collections.abc import Collection

from django.contrib.auth import SESSION_KEY
from django.db.models import Q
from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject
from django.utils.translation import gettext as _

from accounts.models import Block, User
from common.errors import Conflict, Forbidden


def require_not_suspended(user: User) -> None:
    """Refuse to let a suspended person in, and tell them why."""
    if user.is_suspended:
        raise Forbidden(_why_suspended(user), code="suspended")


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
        user_id = getattr(request, "session", {}).get(SESSION_KEY)
        user = User.objects.filter(pk=user_id).exclude(suspended_at=None).first() if user_id else None
        return _why_suspended(user) if user else ""

    return {"suspension_notice": SimpleLazyObject(notice)}


def _why_suspended(user: User) -> str:
    return _("A moderator has suspended your account: %(reason)s") % {"reason": user.suspension_reason}
