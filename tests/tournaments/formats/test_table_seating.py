"""Swiss rounds at tables of three or more."""

from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest

from tests.tournaments.helpers import SWISS, swiss_after
from tournaments.formats.best_of import result_from_places
from tournaments.formats.event import derive
from tournaments.formats.rehearsal import at_random, favourites, rehearse


@pytest.mark.parametrize("size", range(3, 7))
def test_tables_seat_everybody_between_three_and_six(size):
    for field in range(3, 26):
        state = rehearse(replace(SWISS, table_size=size, rounds=2), field, at_random("t")).state
        assert all(3 <= len(match.sides) <= 6 for match in state.matches)
        assert [len(tally.scores) for tally in state.scoreboard.tallies.values()] == [2] * field


def test_tables_score_by_finishing_order_and_seldom_repeat_a_meeting():
    plan = replace(SWISS, table_size=4, rounds=3)
    state = rehearse(plan, 32, favourites).state
    meetings = Counter(frozenset(two) for match in state.matches for two in combinations(match.sides, 2))

    assert max(meetings.values()) == 1
    one_table = derive(plan, swiss_after(4, {(1, 2, 3, 4): result_from_places([2, 1, 2, 0])}))
    assert [(row.entrant, row.points) for row in one_table.standings] == [(2, 4), (1, 3), (3, 3), (4, 0)]
