"""Plays a deck many times, and works out what the bouts say about it and about each of its cards."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from math import hypot, sqrt
from statistics import NormalDist

from games.balance import Z_95
from games.interface import Event
from games.trading.balance.matchup import DeckMatchup
from games.trading.decks.deck import Deck
from games.trading.enums import LabelledEnum, RuleSet
from games.trading.versions import RULES_VERSION

SELDOM = 0.25
"""A card played in less than this share of the bouts in which it was drawn is seldom played."""
_FEWEST_TO_COMPARE = 30

Counts = Counter[str]
"""Tallies under keys such as "won", "won:ko" and "jab:played". Those of several chunks simply add up."""


class PlaytestResult(StrEnum):
    WON = "won"
    DRAWN = "drawn"
    LOST = "lost"


def play_bouts(
    deck: Deck, opponent: Deck, rules: RuleSet, seed: str, numbers: range, version: int = RULES_VERSION
) -> Counts:
    """Play bouts between two novice bots and count them. The deck is red in even ones and blue in odd."""
    matchup = DeckMatchup((deck, opponent), rules, version=version)
    counts: Counts = Counter()
    for number in numbers:
        seat = number % 2
        bout = matchup.play(f"{seed}/{number}", swapped=bool(seat))
        result = (
            PlaytestResult.DRAWN
            if bout.winner is None
            else PlaytestResult.WON
            if bout.winner == seat
            else PlaytestResult.LOST
        )
        counts.update([str(result), f"{result}:{bout.outcome.ending}"])
        _count_cards(bout.events, seat, result, counts)
    return counts


def _count_cards(events: Sequence[Event], seat: int, result: PlaytestResult, counts: Counts) -> None:
    hands: list[Sequence[str]] = []
    exchanges: list[set[str]] = []
    for event in events:
        data = event.data
        if event.kind == "hand" and data["seat"] == seat:
            hands.append(data["cards"])
        elif event.kind == "reveal":
            choice = data["choices"][seat]
            exchanges.append(
                {c["card"] for c in (choice["attack"], choice["defence"], *choice["training"]) if c}
            )
        elif event.kind == "attack":
            blows = data["damage"], data["counter"]["damage"] if data["counter"] else 0
            dealt, taken = blows if data["seat"] == seat else blows[::-1]
            for id in exchanges[-1]:
                counts[f"{id}:dealt"] += dealt
                counts[f"{id}:taken"] += taken
    counts.update(f"{id}:opened:{result}" for id in set(hands[0]))
    counts.update(f"{id}:drawn" for id in set().union(*hands))
    counts.update(f"{id}:played" for id in set().union(*exchanges))
    counts.update(f"{id}:exchanges" for played in exchanges for id in played)


@dataclass(frozen=True, slots=True)
class WinRate:
    """A win rate in which a draw is half a win. `low` and `high` bound its 95% Wilson interval."""

    wins: int
    draws: int
    losses: int

    @classmethod
    def of(cls, counts: Mapping[str, int], prefix: str = "") -> "WinRate":
        return cls(*(counts.get(f"{prefix}{result}", 0) for result in PlaytestResult))

    @property
    def bouts(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def rate(self) -> float:
        return (self.wins + self.draws / 2) / self.bouts

    @property
    def low(self) -> float:
        return max(0.0, self._bound(-1))

    @property
    def high(self) -> float:
        return min(1.0, self._bound(1))

    def _bound(self, side: int) -> float:
        pull = Z_95**2 / self.bouts
        spread = Z_95 * sqrt((self.rate * (1 - self.rate) + pull / 4) / self.bouts)
        return (self.rate + pull / 2 + side * spread) / (1 + pull)


class CardVerdict(LabelledEnum):
    """What the bouts say about a card's place in the deck, from best to worst."""

    EARNS_ITS_PLACE = "earns_its_place"
    UNCLEAR = "unclear"
    SELDOM_PLAYED = "seldom_played"
    HOLDS_IT_BACK = "holds_it_back"


@dataclass(frozen=True, slots=True)
class Lift:
    """The win rate with a card in the opening hand, less the rate without it, and the 95% interval.

    Only the shuffle decides the opening hand, so the card is the cause of any difference. "Drawn at some
    point" would not do: long bouts draw more cards, which flatters every card of a deck that loses early.
    """

    value: float
    low: float
    high: float


@dataclass(frozen=True, slots=True)
class CardWorth:
    """What the bouts say about one card of the deck."""

    id: str
    played_when_drawn: float
    dealt: float
    taken: float
    """`dealt` and `taken` are the average damage, by any card, in exchanges in which it was played."""
    lift: Lift | None
    verdict: CardVerdict


def card_worths(ids: Collection[str], counts: Counts) -> list[CardWorth]:
    """Return each card's figures, sorted by verdict and then with the most used first.

    They are not sorted by lift, because lifts that are mostly chance would make a false ranking.
    """
    # Of a whole deck's 95% intervals, one or other usually misses. A verdict must hold for all at once.
    caution = NormalDist().inv_cdf(1 - 0.025 / len(ids)) / Z_95
    worths = (_worth(id, counts, caution) for id in ids)
    return sorted(
        worths, key=lambda card: (list(CardVerdict).index(card.verdict), -card.played_when_drawn, card.id)
    )


def _worth(id: str, counts: Counts, caution: float) -> CardWorth:
    played = counts[f"{id}:played"] / max(1, counts[f"{id}:drawn"])
    exchanges = max(1, counts[f"{id}:exchanges"])
    lift = _lift(WinRate.of(counts), WinRate.of(counts, f"{id}:opened:"))
    if lift and lift.value > caution * (lift.value - lift.low):
        verdict = CardVerdict.EARNS_ITS_PLACE
    elif lift and played < SELDOM:
        verdict = CardVerdict.SELDOM_PLAYED
    elif lift and -lift.value > caution * (lift.high - lift.value):
        verdict = CardVerdict.HOLDS_IT_BACK
    else:
        verdict = CardVerdict.UNCLEAR
    dealt, taken = counts[f"{id}:dealt"] / exchanges, counts[f"{id}:taken"] / exchanges
    return CardWorth(id, played, dealt, taken, lift, verdict)


def _lift(overall: WinRate, held: WinRate) -> Lift | None:
    """Return a card's lift, or None if there are too few bouts with it or without it.

    The interval is Newcombe's for a difference, which is made from the two Wilson intervals.
    """
    without = WinRate(overall.wins - held.wins, overall.draws - held.draws, overall.losses - held.losses)
    if min(held.bouts, without.bouts) < _FEWEST_TO_COMPARE:
        return None
    value = held.rate - without.rate
    below = hypot(held.rate - held.low, without.high - without.rate)
    above = hypot(held.high - held.rate, without.rate - without.low)
    return Lift(value, value - below, value + above)
