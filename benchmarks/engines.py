"""Measures decisions a second between random bots on one core, against RLCard and OpenSpiel."""

import time
from collections import defaultdict
from collections.abc import Iterator
from statistics import median

from benchmarks.figures import Figure
from benchmarks.sites import peers
from games.simulation import Fixture, StandardFixture, run_chunk
from games.trading.balance.matchup import DeckMatchup
from games.trading.decks.starters import starter_deck
from games.trading.engine.rule_sets import home_rules
from games.trading.game import STANDARD_DISCIPLINE

TRIALS = 35
SECONDS = 0.1
_BOUTS_AT_A_TIME = 10


def measure() -> Iterator[Figure]:
    decks = [starter_deck(STANDARD_DISCIPLINE)] * 2
    fixtures = {
        "The trading game": DeckMatchup(decks, home_rules(STANDARD_DISCIPLINE), ["random"] * 2),
        "Fight Card!": StandardFixture("fightcard", ["random"] * 2),
        "Super Fisto, two seats": StandardFixture("fisto", ["random"] * 2),
        "Super Fisto, six seats": StandardFixture("fisto", ["random"] * 6),
    }
    rates = defaultdict(list)
    # All take turns, so that a slow spell of the machine favours nobody.
    with peers() as peer:
        for trial in range(TRIALS):
            for name in ("uno", "crazy_eights"):
                rates[name].append(peer(name, SECONDS, trial))
            for name, fixture in fixtures.items():
                rates[name].append(_rate(fixture, str(trial)))
    uno = median(rates["uno"])
    yield Figure("RLCard's UNO", uno, "/s")
    yield Figure("OpenSpiel's crazy_eights", median(rates["crazy_eights"]), "/s")
    for name in fixtures:
        yield Figure(name, median(rates[name]), "/s", least=uno)


def _rate(fixture: Fixture, seed: str) -> float:
    began, bouts, decisions = time.process_time(), 0, 0
    while (spent := time.process_time() - began) < SECONDS:
        decisions += run_chunk(fixture, seed, range(bouts, bouts + _BOUTS_AT_A_TIME)).decisions
        bouts += _BOUTS_AT_A_TIME
    return decisions / spent
