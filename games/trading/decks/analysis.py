"""Analyses a deck: its Gas curve, the zones it attacks and guards, and the odds of drawing what it needs."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from math import comb

from games.dice import Dice
from games.trading.cards import Card, FightCard, FighterCard, TechniqueCard
from games.trading.decks.rules import FIGHT_CARDS, Assessment, is_off_discipline
from games.trading.engine.rule_sets import banned_reason
from games.trading.engine.tuning import tuning
from games.trading.enums import Place, RuleSet, Zone
from games.translation import gettext_noop

PLAYED_AN_EXCHANGE = 2
"""Odds after the opening hand suppose an attack and a defence from the hand in each exchange."""
_DEAREST_GAS = 4


class Slot(StrEnum):
    """The part of a choice that a fight card fills."""

    ATTACK = "attack"
    DEFENCE = "defence"
    TRAINING = "training"


@dataclass(frozen=True, slots=True)
class GasStep:
    """How many cards of each slot cost this much Gas."""

    gas: int
    attacks: int
    defences: int
    training: int

    @property
    def cards(self) -> int:
        return self.attacks + self.defences + self.training


@dataclass(frozen=True, slots=True)
class ZoneCover:
    """How many cards attack one zone, and how many guard it."""

    zone: Zone
    attacks: int
    guards: int


@dataclass(frozen=True, slots=True)
class DrawOdds:
    """The chance of having drawn at least one of some cards, by the last exchange of each round."""

    wanted: str
    """It is English, and marked for a page to translate."""
    copies: int
    opening_hand: float
    round_1: float
    round_2: float


@dataclass(frozen=True, slots=True)
class Analysis:
    """A deck's statistics under one rule set.

    Banned cards, and a draft's empty slots, fill the pile but count for nothing else.
    """

    rules: RuleSet
    fight_cards: int
    banned: int
    off_discipline: int
    average_gas: float
    gas_a_round: int | None
    """The Gas that the Fighter has each round, before Gear and Events."""
    gas_curve: list[GasStep]
    zones: list[ZoneCover]
    odds: list[DrawOdds]


def analyse(deck: Assessment, rules: RuleSet) -> Analysis:
    pile = _pile(deck)
    playable = [card for card in pile if not banned_reason(card, rules)]
    costs = [gas_cost(card, deck.fighter) for card in playable]
    priced = list(zip(costs, map(slot_of, playable), strict=True))
    techniques = [card for card in playable if isinstance(card, TechniqueCard)]
    return Analysis(
        rules=rules,
        fight_cards=len(pile),
        banned=len(pile) - len(playable),
        off_discipline=sum(is_off_discipline(card, deck.fighter) for card in playable),
        average_gas=round(sum(costs) / len(costs), 2) if costs else 0,
        gas_a_round=tuning().base_gas + deck.fighter.stats.stamina if deck.fighter else None,
        gas_curve=[
            GasStep(gas, *(priced.count((gas, slot)) for slot in Slot))
            for gas in range(max([_DEAREST_GAS, *costs]) + 1)
        ],
        zones=[
            ZoneCover(
                zone,
                attacks=sum(card.is_attack and card.zone is zone for card in techniques),
                guards=sum(zone in card.covers for card in techniques),
            )
            for zone in Zone
        ],
        odds=_odds(max(FIGHT_CARDS, len(pile)), playable),
    )


def slot_of(card: Card) -> Slot:
    if isinstance(card, TechniqueCard):
        return Slot.ATTACK if card.is_attack else Slot.DEFENCE
    return Slot.TRAINING


def gas_cost(card: FightCard, fighter: FighterCard | None) -> int:
    return card.gas + tuning().off_discipline_gas * is_off_discipline(card, fighter)


def chance_to_draw(pile: int, copies: int, drawn: int) -> float:
    """Return the chance that at least one of the copies is among the first cards of a shuffled pile."""
    drawn = min(drawn, pile)
    return 1 - comb(pile - copies, drawn) / comb(pile, drawn)


def sample_hand(deck: Assessment, seed: str) -> list[FightCard]:
    pile = _pile(deck)
    Dice(seed, "sample hand").shuffle(pile)
    return pile[: tuning().hand]


def _pile(deck: Assessment) -> list[FightCard]:
    return [card for card in deck.cards if isinstance(card, FightCard)]


def _stands(card: Card) -> bool:
    return isinstance(card, TechniqueCard) and Place.STANDING in card.positions


_WANTED: Mapping[str, Callable[[FightCard], bool]] = {
    gettext_noop("A standing attack"): lambda card: _stands(card) and slot_of(card) is Slot.ATTACK,
    gettext_noop("A standing defence"): lambda card: _stands(card) and slot_of(card) is Slot.DEFENCE,
    gettext_noop("A Training card"): lambda card: slot_of(card) is Slot.TRAINING,
}
_COPIES = {
    gettext_noop("A card with 1 copy"): 1,
    gettext_noop("A card with 2 copies"): 2,
    gettext_noop("A card with 3 copies"): 3,
}


def _odds(pile: int, playable: Sequence[FightCard]) -> list[DrawOdds]:
    wanted = {label: sum(map(test, playable)) for label, test in _WANTED.items()} | _COPIES
    return [
        DrawOdds(label, copies, *(chance_to_draw(pile, copies, seen) for seen in _cards_seen()))
        for label, copies in wanted.items()
    ]


def _cards_seen() -> Iterable[int]:
    exchanges = tuning().exchanges
    return (tuning().hand + PLAYED_AN_EXCHANGE * past for past in (0, exchanges - 1, 2 * exchanges - 1))
