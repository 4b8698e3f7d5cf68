"""Fills the demo's binders."""

from collections.abc import Mapping, Sequence
from datetime import timedelta
from random import Random

from django.db.models import Count, F
from django.utils import timezone

from accounts.models import User
from binders.models import Copy, Step
from binders.presenters import best_cards
from binders.services import arranging
from binders.services.copies import make_copies
from binders.services.earning import award_pack
from binders.services.packs import open_pack
from registry.models import Card, Profile

_PACKS = 12
_REGULARS_PACKS = 3
_WANTS = 4
_SHOWCASED = 2


def spot_early(accounts: Mapping[str, User], fighters: Sequence[Profile]) -> None:
    """Give `player` and `rival` copies of fighters who are about to rise above their stamps."""
    cards = list(Card.objects.filter(profile__in=fighters).order_by("profile").values_list("pk", flat=True))
    for name in ("player", "rival"):
        make_copies(cards, accounts[name], Step.PACK)


def add_binders(accounts: Mapping[str, User], regulars: Sequence[User]) -> None:
    """Give `player` and `rival` binders from which each wants what the other can spare.

    Their starting packs stay unopened, and the accounts are old enough to trade their copies. Each holds
    the fighters who lead their decks, whose numbers then show at the table.
    """
    dice, pair = Random("demo"), (accounts["player"], accounts["rival"])
    for user in (*pair, *regulars):
        user.date_joined -= timedelta(days=30)
        user.save(update_fields=["date_joined"])
        make_copies(list(user.decks.order_by("pk").values_list("fighter_id", flat=True)), user, Step.PACK)
        _open_packs(user, _PACKS if user in pair else _REGULARS_PACKS, dice)
        risen = user.copies.exclude(stamp_tier=F("card__tier"))
        for card in [*best_cards(risen, 1), *best_cards(user.copies.all(), _SHOWCASED)]:
            arranging.set_showcased(user, user.copies.filter(card=card).earliest("serial").pk, True)
    for user, other in (pair, reversed(pair)):
        lacked = Copy.objects.tradeable().filter(owner=other).exclude(card__in=user.copies.values("card"))
        spare_first = lacked.values_list("card").annotate(held=Count("pk")).order_by("-held", "card_id")
        arranging.add_wants(user, [card for card, _held in spare_first[:_WANTS]])


def _open_packs(user: User, count: int, dice: Random) -> None:
    for days_ago in range(count, 0, -1):
        pack = award_pack(user, f"demo:{days_ago}", timezone.localdate() - timedelta(days=days_ago))
        assert pack
        open_pack(user, pack.cause, dice)
