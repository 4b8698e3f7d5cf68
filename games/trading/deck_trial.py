"""Plays a deck many times, and works out what the bouts say about it and about each of its cards."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import sqrt

from games.interface import Event
from games.trading.deck import Deck
from games.trading.matchup import Matchup
from games.trading.words import RuleSet, Word

Z_95 = 1.96
SELDOM = 0.25
"""A card played in less than this share of the bouts in which it was drawn is dead weight."""
_FEWEST_TO_COMPARE = 30

Counts = Counter[str]
"""Keys such as "won", "won:ko" and "jab:played". The counts of any number of chunks simply add up."""


class Result(Word):
    WON = "won"
    DRAWN = "drawn"
    LOST = "lost"


def play_bouts(deck: Deck, opponent: Deck, rules: RuleSet, seed: str, numbers: range) -> Counts:
    """Bouts between two novice bots. The deck is red in the even ones and blue in the odd."""
    matchup = Matchup((deck, opponent), rules)
    counts: Counts = Counter()
    for number in numbers:
        seat = number % 2
        bout = matchup.play(f"{seed}/{number}", swapped=bool(seat))
        result = Result.DRAWN if bout.winner is None else Result.WON if bout.winner == seat else Result.LOST
        counts.update([str(result), f"{result}:{bout.outcome.ending}"])
        _count_cards(bout.events, seat, result, counts)
    return counts


def _count_cards(events: Sequence[Event], seat: int, result: Result, counts: Counts) -> None:
    hands: list[Sequence[str]] = []
    plays: list[str] = []
    for event in events:
        data = event.data
        if event.kind == "hand" and data["seat"] == seat:
            hands.append(data["cards"])
        elif event.kind == "reveal":
            choice = data["choices"][seat]
            plays += [c["card"] for c in (choice["attack"], choice["defence"], *choice["training"]) if c]
        elif event.kind == "attack" and data["seat"] == seat:
            counts[f"{data['card']}:damage"] += data["damage"]
        elif event.kind == "attack" and data["counter"]:
            counts[f"{data['counter']['card']}:damage"] += data["counter"]["damage"]
    counts.update(f"{id}:opened:{result}" for id in set(hands[0]))
    counts.update(f"{id}:drawn" for id in set().union(*hands))
    counts.update(f"{id}:played" for id in set(plays))
    counts.update(f"{id}:plays" for id in plays)


@dataclass(frozen=True, slots=True)
class WinRate:
    """A draw is half a win. `low` and `high` bound the 95% Wilson interval."""

    wins: int
    draws: int
    losses: int

    @classmethod
    def of(cls, counts: Mapping[str, int], prefix: str = "") -> "WinRate":
        return cls(*(counts.get(f"{prefix}{result}", 0) for result in Result))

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


class Verdict(Word):
    EARNS_ITS_PLACE = "earns_its_place"
    UNCLEAR = "unclear"
    HOLDS_IT_BACK = "holds_it_back"
    SELDOM_PLAYED = "seldom_played"


@dataclass(frozen=True, slots=True)
class CardWorth:
    """`lift` is the win rate with the card in the opening hand, less the rate without it.

    Only the shuffle decides the opening hand, so the card is the cause of any difference. "Drawn at some
    point" would not do: long bouts draw more cards, which flatters every card of a deck that loses early.
    """

    id: str
    lift: float | None
    low: float | None
    high: float | None
    played_when_drawn: float
    damage_a_play: float
    verdict: Verdict


def card_worths(ids: Iterable[str], counts: Counts) -> list[CardWorth]:
    """The best first."""
    worths = (_worth(id, counts) for id in ids)
    return sorted(worths, key=lambda worth: (worth.lift is None, -(worth.lift or 0), worth.id))


def _worth(id: str, counts: Counts) -> CardWorth:
    overall, held = WinRate.of(counts), WinRate.of(counts, f"{id}:opened:")
    without = WinRate(overall.wins - held.wins, overall.draws - held.draws, overall.losses - held.losses)
    played = counts[f"{id}:played"] / max(1, counts[f"{id}:drawn"])
    damage = counts[f"{id}:damage"] / max(1, counts[f"{id}:plays"])
    if min(held.bouts, without.bouts) < _FEWEST_TO_COMPARE:
        return CardWorth(id, None, None, None, played, damage, Verdict.UNCLEAR)
    # Newcombe's interval for a difference, which is made from the two Wilson intervals.
    lift = held.rate - without.rate
    low = lift - sqrt((held.rate - held.low) ** 2 + (without.high - without.rate) ** 2)
    high = lift + sqrt((held.high - held.rate) ** 2 + (without.rate - without.low) ** 2)
    if low > 0:
        verdict = Verdict.EARNS_ITS_PLACE
    elif played < SELDOM:
        verdict = Verdict.SELDOM_PLAYED
    else:
        verdict = Verdict.HOLDS_IT_BACK if high < 0 else Verdict.UNCLEAR
    return CardWorth(id, lift, low, high, played, damage, verdict)
