"""What holds for every format, played through with invented results."""

from collections import Counter
from dataclasses import replace

import pytest

from tests.tournaments.helpers import SWISS, played
from tournaments.formats.plan import Format, Plan
from tournaments.formats.rehearsal import at_random, favourites, rehearse


@pytest.mark.parametrize("format", Format)
def test_any_field_starts_ends_and_places_everyone(format):
    for field in range(2, 65 if format == Format.ROUND_ROBIN else 66):
        state = rehearse(Plan(format=format), field, at_random(str(field))).state

        assert sorted(row.entrant for row in state.standings) == list(range(1, field + 1))
        places = [row.place for row in state.standings]
        assert places == [1 + sum(other < place for other in places) for place in sorted(places)]
        assert places.count(1) == 1
        meetings = Counter(frozenset(match.sides) for match in played(state))
        if format == Format.ROUND_ROBIN:
            assert len(meetings) == field * (field - 1) // 2
        if format in (Format.ROUND_ROBIN, Format.SWISS):
            assert set(meetings.values()) == {1}
            assert set(Counter((m.round, who) for m in state.matches for who in m.entrants).values()) == {1}


def test_a_large_cut_does_not_reuse_the_names_of_the_swiss_rounds():
    state = rehearse(replace(SWISS, rounds=1, cut=16), 16, favourites).state

    assert list(dict.fromkeys(match.title for match in state.matches))[:3] == [
        "Round 1",
        "Round of 16",
        "Quarter-final",
    ]
