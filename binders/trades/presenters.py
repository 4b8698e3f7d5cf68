"""Gathers what a page shows of an offer, from the side of one of its two collectors."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple, Self

from django.db.models import Count
from django.utils.translation import gettext as _

from accounts.models import User
from binders.models import Copy, Trade


class NotedCopy(NamedTuple):
    """A copy in an offer, with what giving or getting it would mean to the viewer's binder."""

    copy: Copy
    note: str = ""
    matters: bool = False


@dataclass(frozen=True)
class OneSide:
    """An offer as one of its two collectors sees it. `is_own` says that they sent it."""

    trade: Trade
    other: User
    giving: list[Copy]
    getting: list[Copy]
    is_own: bool

    @classmethod
    def by(cls, user: User, trade: Trade) -> Self:
        if trade.sender_id == user.pk:
            return cls(trade, trade.receiver, trade.given, trade.taken, is_own=True)
        return cls(trade, trade.sender, trade.taken, trade.given, is_own=False)


def with_notes(user: User, seen: OneSide) -> tuple[list[NotedCopy], list[NotedCopy]]:
    """Return the copies that the user gives and gets. Only those of an open offer have notes."""
    if not seen.trade.is_open:
        return list(map(NotedCopy, seen.giving)), list(map(NotedCopy, seen.getting))
    cards = {copy.card_id for copy in seen.giving + seen.getting}
    held = dict(user.copies.filter(card__in=cards).values_list("card").annotate(Count("pk")))
    wanted = set(user.wants.filter(card__in=cards).values_list("card", flat=True))
    leaving = Counter(copy.card_id for copy in seen.giving)

    def given(copy: Copy) -> NotedCopy:
        if copy.showcased_at:
            return NotedCopy(copy, _("In your showcase"), matters=True)
        if held.get(copy.card_id, 0) <= leaving[copy.card_id]:
            return NotedCopy(copy, _("You have no other"), matters=True)
        return NotedCopy(copy, _("A double"))

    def got(copy: Copy) -> NotedCopy:
        if copy.card_id in wanted:
            return NotedCopy(copy, _("You want it"), matters=True)
        if copy.card_id not in held:
            return NotedCopy(copy, _("New to you"), matters=True)
        return NotedCopy(copy, _("You have it already"))

    return list(map(given, seen.giving)), list(map(got, seen.getting))
