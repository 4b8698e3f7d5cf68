"""Casts people's cards as a campaign's opponents, and finds who stands in each place today."""

from collections.abc import Sequence
from functools import reduce
from operator import or_

from django.db.models import Q, QuerySet

from binders.models.copies import collectable
from campaign.ladder import LADDERS
from games.dice import Dice
from games.trading.cards import FighterCard
from games.trading.decks.starters import starters_under
from games.trading.enums import CardType, Discipline, RuleSet
from registry.models import Card
from registry.models.cards import CardQuerySet, of_discipline


def castable() -> CardQuerySet:
    """Return the Fighter cards that the site may pick as opponents: public adults who have not opted out.

    Somebody who does not want to be collected is taken not to want this either, since nobody asked for them.
    """
    return Card.objects.filter(collectable(), type=CardType.FIGHTER, profile__listed=True)


def cast(rules: RuleSet, own_fighter: str, dice: Dice) -> list[str | None]:
    """Return a different card of the right tier for each rung, or None where the site has none.

    One of the rung's own discipline is preferred, since the ladder's difficulty was measured with that.
    """
    able = reduce(or_, map(of_discipline, {*starters_under(rules), Discipline.MMA}), Q())
    chosen: list[str | None] = []
    for rung in LADDERS[rules]:
        free = (
            castable().filter(tier_rank=rung.tier.rank).exclude(id__in=[own_fighter, *filter(None, chosen)])
        )
        chosen.append(_any_of(free.in_discipline(rung.discipline), dice) or _any_of(free.filter(able), dice))
    return chosen


def _any_of(cards: QuerySet[Card], dice: Dice) -> str | None:
    count = cards.count()
    return cards.order_by("id").values_list("id", flat=True)[dice.below(count) :].first() if count else None


def opponents_today(cast_ids: Sequence[str | None], rules: RuleSet) -> list[FighterCard]:
    """Return each rung's opponent. A house fighter stands in for anybody who may no longer be cast."""
    rows = castable().filter(id__in=filter(None, cast_ids)).select_related("revision")
    people = {row.id: card for row in rows if isinstance(card := row.playable(), FighterCard)}
    return [
        people.get(card_id or "") or rung.house_fighter
        for rung, card_id in zip(LADDERS[rules], cast_ids, strict=True)
    ]
