"""A match's result, from its bouts or from the judges' cards."""

import pytest

from common.errors import Refused
from tournaments.formats.best_of import Series, winner_by_judges


def test_a_drawn_elimination_bout_is_fought_again_until_three_send_the_higher_seed_through():
    series = Series(best_of=1, knockout=True, higher_seed=1)

    assert [series.is_over((0, 0), draws) for draws in (1, 2, 3)] == [False, False, True]
    assert series.result((0, 0), 3).places == (2, 1)
    with pytest.raises(Refused, match="fight again"):
        series.result((0, 0), 2)


def test_a_swiss_series_ends_once_it_cannot_be_turned():
    series = Series(best_of=3, knockout=False)

    assert [series.is_over(*score) for score in [((1, 0), 1), ((2, 0), 0), ((1, 1), 1)]] == [
        False,
        True,
        True,
    ]
    assert series.result((1, 1), 1).places == (1, 1)
    with pytest.raises(Refused, match="cannot end 3–0"):
        series.result((3, 0))


def test_it_takes_most_of_the_judges_to_win_on_the_cards():
    assert winner_by_judges([("a", 10, 9), ("b", 9, 10), ("c", 8, 10), ("c", 10, 9)]) == 1
    assert winner_by_judges([("a", 10, 9), ("b", 10, 10), ("c", 10, 10)]) is None
