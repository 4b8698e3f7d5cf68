"""Lets one player block another. `accounts.services.standing` says what a block forbids."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import Block, User
from accounts.services.lookup import lock_account
from binders.trades.lapsing import lapse_offers_of
from bouts.models import Bout, Status
from bouts.services import lobby
from common.errors import Conflict, Refused

MOST_BLOCKS = 1000


def blocks_of(user: User) -> QuerySet[Block]:
    return user.blocks.select_related("blocked")


@transaction.atomic
def block(user: User, other: User) -> Block:
    """Block a player, who is not told, end their offers, and leave every table waiting with both."""
    if user == other:
        raise Refused(_("You cannot block yourself."), code="same_player")
    lock_account(user)
    if user.blocks.exclude(blocked=other).count() >= MOST_BLOCKS:
        detail = _("An account can block %(most)d players. Unblock one first.") % {"most": MOST_BLOCKS}
        raise Conflict(detail, code="too_many_blocks")
    shared = Bout.objects.filter(status=Status.WAITING, pk__in=user.seats.values("bout"))
    for bout in list(
        shared.filter(pk__in=other.seats.values("bout")).order_by("pk").select_for_update(no_key=True)
    ):
        lobby.leave_table(user, bout.pk)
    lapse_offers_of(user, with_only=other)
    return user.blocks.get_or_create(blocked=other)[0]


def unblock(user: User, other: User) -> None:
    user.blocks.filter(blocked=other).delete()
