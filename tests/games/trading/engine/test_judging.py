"""How the judges score rounds and decide a bout."""

import csv
from dataclasses import replace

import pytest

from games.trading.engine.judging import RoundTally, decide, score_round
from games.trading.engine.tuning import tuning
from tests.games.trading.scripted import NUMBERS

TUNING = replace(tuning(), **NUMBERS)


def scores(red, blue):
    return [(row.red, row.blue) for row in score_round(1, red, blue, TUNING)]


def test_the_decision_rule_gives_every_consistent_real_verdict(shared_data):
    with (shared_data / "mma_verdicts.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    differing = set()
    for row in rows:
        verdict = row["verdict"].lower().replace(" ", "_")
        cards = [(int(row[f"red_{judge}"]), int(row[f"blue_{judge}"])) for judge in "123"]
        if decide(cards) != (None if "draw" in verdict else 0, verdict):
            differing.add(int(row["bout"]))
    assert differing == {3137, 3302, 5836, 5890, 7545, 7992, 12937}
    assert len(rows) - len(differing) == 6761


def test_totals_are_never_added_across_judges():
    assert decide([(30, 24), (28, 29), (28, 29)]) == (1, "split_decision")


def test_each_judge_looks_for_something_else():
    heavy = RoundTally(damage=30, landed=1, gas_landed=4, clean=1)
    busy = RoundTally(damage=20, landed=3, gas_landed=6)
    neat = RoundTally(damage=16, landed=1, clean=1, stops=2, counters=1)
    assert scores(heavy, busy) == [(10, 9), (9, 10), (10, 9)]
    assert scores(heavy, neat) == [(10, 9), (10, 9), (9, 10)]


@pytest.mark.parametrize(
    ("red", "blue", "score"),
    [
        (RoundTally(), RoundTally(), (10, 10)),
        (RoundTally(damage=1), RoundTally(), (10, 9)),
        (RoundTally(damage=44), RoundTally(), (10, 9)),
        (RoundTally(damage=45), RoundTally(), (10, 8)),
        (RoundTally(damage=40, landed=3, clean=3), RoundTally(damage=26, knockdowns=1), (8, 10)),
        (RoundTally(damage=30, knockdowns=1), RoundTally(damage=26, knockdowns=1), (10, 9)),
        (RoundTally(damage=42, knockdowns=2), RoundTally(), (10, 7)),
        (RoundTally(damage=60, knockdowns=4), RoundTally(), (10, 7)),
    ],
)
def test_a_round_widens_for_knockdowns_or_domination_and_never_below_seven(red, blue, score):
    assert scores(red, blue) == [score] * 3


def test_each_reason_gives_that_judges_figures():
    red = RoundTally(damage=30, landed=1, gas_landed=4, clean=1)
    blue = RoundTally(damage=20, landed=3, gas_landed=6, stops=1)
    assert [row.reason for row in score_round(2, red, blue, TUNING)] == [
        "Red, 120 points to 80: damage 30 to 20.",
        "Blue, 80 points to 60: attacks landed 3 to 1, Gas spent on them 6 to 4, damage 20 to 30.",
        "Red, 44 points to 26: clean hits 1 to 0, attacks stopped 0 to 1, damage 30 to 20.",
    ]
