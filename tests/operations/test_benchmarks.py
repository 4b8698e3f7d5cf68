"""The arithmetic behind the benchmarks' verdicts. Nothing here is timed."""

import math

from benchmarks.commits import delays
from benchmarks.figures import Figure, percentile


def test_an_exchange_is_timed_from_its_second_choice_and_one_never_resolved_takes_for_ever():
    choices = [
        *[(1, "r1-e1", at) for at in (2, 9)],
        *[(1, "r1-e2", at) for at in (12, 8)],
        *[(2, "r1-corner", at) for at in (11, 13)],
        *[(3, "r1-e2", at) for at in (14, 15)],
        (4, "r1-e1", 16),
    ]
    results = [
        (1, {"round": 1, "exchange": 1}, 9.5),
        (1, {"round": 1, "exchange": 2}, 12.25),
        (2, {"round": 1}, 21),
    ]

    assert delays(choices, results, began=10, ended=20) == [250, 8000, math.inf]


def test_95_percent_are_within_a_time_only_if_at_most_one_in_twenty_is_over():
    assert percentile([*[1] * 95, *[500] * 5], 95) == 1
    assert percentile([*[1] * 94, *[500] * 6], 95) == 500


def test_a_figure_past_its_target_is_a_miss():
    missed = [Figure("", 1, most=0), Figure("", 1.69, least=1.7), Figure("", math.inf, most=300)]
    met = [Figure("", 0, most=0), Figure("", 1.7, least=1.7), Figure("", 5)]

    assert all(figure.is_missed and "MISSED" in str(figure) for figure in missed)
    assert not any(figure.is_missed for figure in met)
