"""Says which Gear, Event cards and signatures bear on a fighter, and what each did to a blow."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from games.text import with_commas
from games.trading.cards import Card, EventCard, FighterCard, GearCard, TechniqueCard
from games.trading.cards.effects import Effect, EffectKind
from games.trading.cards.signatures import Moment
from games.trading.engine.rule_sets import banned_reason
from games.trading.enums import RuleSet, TechniqueKind, Zone
from games.trading.text.card_text import change_text


class Influence(NamedTuple):
    """One effect that is in force all bout, and the name of the card or signature that it comes from."""

    name: str
    effect: Effect

    def __str__(self) -> str:
        return f"{self.name}: {change_text(self.effect)}"


@dataclass(frozen=True, slots=True)
class Blow:
    """An attack or a counter's reply, with the facts that decide which effects applied to it."""

    card: TechniqueCard
    landed: bool = True
    clean: bool = True
    guarded: bool = False
    into_opening: bool = False


def influences_on(
    seat: int, brought: Sequence[Sequence[Card]], events: Sequence[Card], rules: RuleSet
) -> list[Influence]:
    """Return all that is in force on a seat for the whole bout, given the cards that each seat brought."""
    found = [influence for card in events for influence in _of(card, rules)]
    for owner, cards in enumerate(brought):
        for card in cards:
            found += [each for each in _of(card, rules) if owner ^ each.effect.on_opponent == seat]
    return found


def _of(card: Card, rules: RuleSet) -> Iterator[Influence]:
    if isinstance(card, FighterCard) and card.signature and card.signature.moment is Moment.ALWAYS:
        yield from (Influence(card.signature.shown_name, effect) for effect in card.signature.effects)
    elif isinstance(card, GearCard | EventCard) and not banned_reason(card, rules):
        yield from (Influence(card.shown_name, effect) for effect in card.effects)


def bites(blow: Blow, attacker: Sequence[Influence], defender: Sequence[Influence] = ()) -> list[Influence]:
    """Return the influences, on either fighter, that changed this blow."""
    card = blow.card
    counts = {
        EffectKind.ACCURACY: card.is_attack,
        EffectKind.PIERCE: blow.guarded,
        EffectKind.DAMAGE: blow.landed,
        EffectKind.SCORE: blow.landed,
        EffectKind.OPENING: blow.landed and blow.into_opening,
        EffectKind.KNOCKDOWN: blow.clean and card.zone is not Zone.GRAPPLING,
        EffectKind.CUT: blow.clean and card.is_attack and card.zone is Zone.HEAD,
        EffectKind.FINISH: blow.clean and card.kind is TechniqueKind.SUBMISSION,
    }
    tags = (None, card.kind, card.weapon, card.zone)
    own = [each for each in attacker if counts.get(each.effect.kind) and each.effect.only in tags]
    return own + [each for each in defender if blow.guarded and each.effect.kind is EffectKind.GUARD]


def in_all(influences: Sequence[Influence]) -> str:
    """Return what some influences add up to, such as "+6 accuracy, −2 damage"."""
    sums: Counter[EffectKind] = Counter()
    for each in influences:
        sums[each.effect.kind] += each.effect.amount
    return with_commas(change_text(Effect(kind, amount)) for kind, amount in sums.items() if amount)
