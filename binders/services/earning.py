"""Awards the packs that are earned by play."""

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from binders.models import Pack, PackKind
from binders.services.copies import lock_accounts

EARNED_A_DAY = 3


def bout_cause(bout_id: int) -> str:
    """Return the cause of any pack that a bout earns, whoever awards it, so that no bout earns two."""
    return f"bout:{bout_id}"


@transaction.atomic
def award_pack(user: User, cause: str) -> Pack | None:
    """Give the user a pack for this cause, and return it, or the one that the cause has already earned.

    It returns None if they have earned all that a day allows, or the account is deleted or suspended.
    """
    account = lock_accounts([user.pk]).get(user.pk)
    if account is None or not account.is_active or account.is_suspended:
        return None
    if earlier := account.packs.filter(cause=cause).first():
        return earlier
    if earned_today(account) >= EARNED_A_DAY:
        return None
    return account.packs.create(kind=PackKind.EARNED, cause=cause)


def earned_today(user: User) -> int:
    return user.packs.filter(kind=PackKind.EARNED, day=timezone.localdate()).count()
