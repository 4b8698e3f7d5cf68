"""A small Swiss is paired so that its later rounds can be paired too."""

from collections import Counter
from dataclasses import replace

import pytest

from tournaments.formats.event import Facts, derive, next_round, with_round
from tournaments.formats.match import Result
from tournaments.formats.plan import Format, Plan
from tournaments.formats.rehearsal import at_random, rehearse


@pytest.mark.parametrize(
    ("field", "rounds"), [(5, 4), (5, 5), (6, 4), (6, 5), (7, 7), (8, 7), (9, 9), (10, 9)]
)
def test_every_round_of_a_small_swiss_is_paired_with_no_rematch_and_no_second_bye(field, rounds):
    for seed in range(12):
        state = rehearse(Plan(format=Format.SWISS, rounds=rounds), field, at_random(str(seed))).state

        assert state.rounds_paired == rounds
        assert set(Counter(frozenset(match.sides) for match in state.matches).values()) == {1}


def third_round(rounds):
    """By the standings it is 1-4, 2-5 and 3-6, which leaves the odd and the even only each other to meet."""
    facts = Facts(seeds=range(1, 7))
    for number, tables in enumerate([[(1, 2), (3, 4), (5, 6)], [(2, 3), (4, 5), (6, 1)]], 1):
        facts = with_round(facts, number, tables)
    drawn = {key: replace(match, result=Result((1, 1))) for key, match in facts.matches.items()}
    plan, facts = Plan(format=Format.SWISS, rounds=rounds), replace(facts, matches=drawn)
    return next_round(plan, facts, derive(plan, facts))


def test_the_best_pairing_gives_way_only_when_a_later_round_needs_it():
    dead_end = [(1, 4), (2, 5), (3, 6)]

    assert third_round(rounds=3) == dead_end
    assert third_round(rounds=4) != dead_end


def test_a_swiss_with_more_rounds_than_opponents_is_paired_for_as_long_as_it_can_be():
    assert third_round(rounds=9) == third_round(rounds=5) != third_round(rounds=3)
