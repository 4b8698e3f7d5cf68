"""Adds up what a lab run has found so far, by rule set, opponent, ending and card."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from decks.models import LabRun
from decks.services.editing import starter_name
from decks.services.legality import CardLookup
from games.trading.decks.playtest import CardWorth, Counts, PlaytestResult, WinRate, card_worths
from games.trading.decks.rules import FIGHT_TYPES
from games.trading.enums import Discipline, RuleSet
from games.trading.game import TradingGame


@dataclass(frozen=True)
class OpponentResult:
    name: str
    starter: str | None
    win_rate: WinRate


@dataclass(frozen=True)
class RuleSetResult:
    rules: RuleSet
    win_rate: WinRate
    opponents: list[OpponentResult]


@dataclass(frozen=True)
class EndingResult:
    ending: str
    name: str
    won: int
    drawn: int
    lost: int


@dataclass(frozen=True)
class CardResult:
    name: str
    count: int
    worth: CardWorth


@dataclass(frozen=True)
class LabResults:
    win_rate: WinRate
    rule_sets: list[RuleSetResult]
    endings: list[EndingResult]
    cards: list[CardResult]
    pairings: int
    """How many pairings the run was to play. A pairing is one opponent under one rule set."""

    @property
    def pairings_played(self) -> int:
        return sum(len(part.opponents) for part in self.rule_sets)

    @property
    def commonest_ending(self) -> int:
        """The largest count among the endings, which sets the scale of their chart."""
        return max(max(ending.won, ending.drawn, ending.lost) for ending in self.endings)

    @property
    def widest_lift(self) -> float:
        """How far any card's interval reaches from zero, which sets the scale of the cards' chart."""
        lifts = (card.worth.lift for card in self.cards if card.worth.lift)
        return max((max(-lift.low, lift.high) for lift in lifts), default=0)


def results_of(run: LabRun) -> LabResults | None:
    """Add up the bouts that a run has played, or return None if it has played none."""
    pairings: dict[str, dict[str, Counts]] = defaultdict(lambda: defaultdict(Counter))
    total: Counts = Counter()
    done = run.chunks.filter(result__isnull=False).order_by("id")
    for rules, starter, counts in done.values_list("rules", "starter", "result"):
        pairings[rules][starter].update(counts)
        total.update(counts)
    if not total:
        return None
    rule_sets = [_rule_set(run, RuleSet(rules), opponents) for rules, opponents in pairings.items()]
    planned = run.chunks.filter(first=0).count()
    return LabResults(WinRate.of(total), rule_sets, _endings(total), _cards(run, total), planned)


def _rule_set(run: LabRun, rules: RuleSet, opponents: dict[str, Counts]) -> RuleSetResult:
    each = [
        OpponentResult(
            starter_name(Discipline(starter)) if starter else run.opponent_name,
            starter or None,
            WinRate.of(counts),
        )
        for starter, counts in opponents.items()
    ]
    each.sort(key=lambda opponent: -opponent.win_rate.rate)
    return RuleSetResult(rules, WinRate.of(sum(opponents.values(), Counter())), each)


def _endings(total: Counts) -> list[EndingResult]:
    endings = (
        EndingResult(ending, name, *(total[f"{result}:{ending}"] for result in PlaytestResult))
        for ending, name in TradingGame.endings.items()
    )
    return [ending for ending in endings if ending.won or ending.drawn or ending.lost]


def _cards(run: LabRun, total: Counts) -> list[CardResult]:
    copies = Counter(card["id"] for card in run.cards if card["type"] in FIGHT_TYPES)
    cards = CardLookup(copies)
    return [CardResult(cards.name(worth.id), copies[worth.id], worth) for worth in card_worths(copies, total)]
