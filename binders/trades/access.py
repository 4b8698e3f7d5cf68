"""Checks who may trade, with whom and with which copies, and finds the trades that an account may see."""

from collections.abc import Collection
from datetime import datetime

from django.db.models import Prefetch, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.services.standing import require_may_meet, require_not_suspended
from binders.models import Copy, Step, Trade, TradeLine
from binders.services.access import is_public
from binders.trades.first_week import Worth, end_of_first_week, is_like_for_like
from common.dates import date_format
from common.errors import Conflict, Forbidden, NotFound, Refused

# What came by a swap is held too, or a free copy could be swapped first and its match then given back.
_HELD_IN_FIRST_WEEK = (Step.PACK, Step.TRADED)


def trades_of(user: User) -> QuerySet[Trade]:
    """Return the offers that the user has sent or received, newest first, ready to be shown."""
    lines = TradeLine.objects.select_related("copy__card__revision", "copy__card__profile")
    trades = Trade.objects.involving(user).select_related("sender", "receiver", "replacement")
    return trades.prefetch_related(Prefetch("lines", lines)).order_by("-pk")


def trade_for(user: User, pk: int) -> Trade:
    """Return one of the user's own trades. Nobody else may know that it exists."""
    if trade := trades_of(user).filter(pk=pk).first():
        return trade
    raise NotFound(_("There is no such offer, or it is not yours to see."))


def require_trader(user: User) -> None:
    require_not_suspended(user)
    if user.is_guest:
        raise Forbidden(_("Guests cannot trade. Keep your account first, which is free."), code="guest")


def require_partners(user: User, other: User) -> None:
    """Refuse unless these two accounts may trade with each other."""
    require_trader(user)
    if user == other:
        raise Refused.about("to", _("You cannot trade with yourself."), "same_player")
    if not other.is_active:
        raise Conflict(_("That account has been deleted."), code="deleted_account")
    require_may_meet(user, [other])
    if other.is_guest:
        message = _("%(name)s is a guest, and guests cannot trade.")
        raise Conflict(message % {"name": other.shown_name}, code="guest")


def may_be_asked_for(owner: User, earlier: Trade | None = None) -> QuerySet[Copy]:
    """Return the copies for which another collector may ask.

    Of a private binder, they are only those in the `earlier` offer, so that no refusal tells what it holds.
    """
    copies = Copy.objects.tradeable().filter(owner=owner)
    if is_public(owner):
        return copies
    return copies.filter(trade_lines__trade=earlier) if earlier else copies.none()


def first_week_ends(user: User) -> datetime | None:
    return end_of_first_week(user.date_joined, timezone.now())


def is_even_if_new(user: User, leaving: Collection[Copy], arriving: Collection[Copy]) -> bool:
    """Return whether the account is past its first week, or gets a match for each free copy that it gives."""
    held = [copy for copy in leaving if copy.acquired_by in _HELD_IN_FIRST_WEEK]
    return not first_week_ends(user) or is_like_for_like(map(_worth, held), map(_worth, arriving))


def require_even_if_new(user: User, leaving: Collection[Copy], arriving: Collection[Copy]) -> None:
    """Refuse to let an account in its first week give away a free copy, or swap it for less."""
    if (end := first_week_ends(user)) and not is_even_if_new(user, leaving, arriving):
        message = _(
            "The account %(name)s is new, so until %(date)s it swaps like for like. For each free copy that "
            "it gives, it must get one of the same tier or higher: a person’s card for a person’s, and a "
            "catalogue card for a catalogue card."
        )
        day = date_format(timezone.localtime(end), "j F, H:i")
        raise Conflict(message % {"name": user.shown_name, "date": day}, code="first_week")


def _worth(copy: Copy) -> Worth:
    return Worth(copy.card.profile_id is not None, copy.card.tier_rank)
