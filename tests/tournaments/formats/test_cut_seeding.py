"""Where the cut from groups puts group-mates."""

from collections import Counter
from dataclasses import replace
from itertools import combinations, permutations

import pytest

from tests.tournaments.helpers import ROBIN, pairs
from tournaments.formats.cut_seeding import CutRule
from tournaments.formats.plan import Format, Plan
from tournaments.formats.rehearsal import at_random, favourites, rehearse
from tournaments.services.stored_matches import Draw


def drawn(groups, cut, field, seed="", cut_format=Format.SINGLE_ELIMINATION):
    """The standing in each slot down the cut's first round, with None for a bye."""
    plan = Plan(format=Format.ROUND_ROBIN, groups=groups, cut=cut, cut_format=cut_format)
    state = rehearse(plan, field, at_random(seed) if seed else favourites).state
    rows = {row.entrant: row for row in state.standings}
    first = [match for match in state.matches if match.bracket in ("main", "upper") and match.round == 1]
    return [rows.get(side) for match in first for side in match.sides]


def meetings(groups):
    """How many pairs of group-mates could meet in each round, from the groups down the first round."""
    slots = [(slot, group) for slot, group in enumerate(groups) if group]
    rounds = Counter((a ^ b).bit_length() for (a, one), (b, other) in combinations(slots, 2) if one == other)
    return [rounds[round] for round in range(1, len(groups).bit_length())]


def best_by_trying_all(groups):
    filled = [slot for slot, group in enumerate(groups) if group]
    orders = (dict(zip(filled, order, strict=True)) for order in set(permutations(filter(None, groups))))
    return min(meetings([order.get(slot) for slot in range(len(groups))]) for order in orders)


@pytest.mark.parametrize("cut_format", [Format.SINGLE_ELIMINATION, Format.DOUBLE_ELIMINATION])
def test_no_order_of_a_small_cut_has_group_mates_meet_later(cut_format):
    for groups in range(2, 5):
        for cut in range(2, 9):
            slots = drawn(groups, cut, 3 * groups + 3, f"{groups}-{cut}", cut_format)
            found = [row and row.group for row in slots]

            assert meetings(found) == best_by_trying_all(found), (groups, cut)


@pytest.mark.parametrize("groups", range(2, 9))
def test_each_group_is_shared_evenly_between_the_halves_of_every_part_of_the_bracket(groups):
    for cut in range(groups + 1, 4 * groups + 1):
        parts = [[row and row.group for row in drawn(groups, cut, 4 * groups + 1, str(cut))]]
        while len(parts[0]) > 1:
            half = len(parts[0]) // 2
            for part in parts:
                assert all(
                    abs(part[:half].count(group) - part[half:].count(group)) <= 1
                    for group in filter(None, part)
                ), cut
            parts = [each for part in parts for each in (part[:half], part[half:])]


def test_with_four_from_each_of_four_groups_winners_meet_fourths_and_no_mate_before_a_semi_final():
    for seed in "abcde":
        slots = drawn(4, 16, 20, seed)

        assert meetings([row.group for row in slots]) == [0, 0, 8, 16]
        assert {(a.rank, b.rank) for a, b in zip(slots[::2], slots[1::2], strict=True)} == {(1, 4), (2, 3)}
        assert meetings([row.rank <= 2 and row.group for row in slots]) == [0, 0, 0, 4]


def test_the_byes_of_a_cut_go_to_the_winners_of_the_groups():
    for seed in "abcde":
        slots = drawn(4, 12, 17, seed)

        assert [a.rank for a, b in zip(slots[::2], slots[1::2], strict=True) if b is None] == [1] * 4


def test_a_cut_that_was_made_by_the_earlier_rule_keeps_its_bracket(desk):
    event = desk(8, format="round_robin", groups=4, cut=8)
    event.favourites_win()
    draw = Draw(event.event)
    draw.make_cut()
    draw.facts = replace(draw.facts, cut_rule=CutRule.FIRST_ROUND)
    draw.settle()

    event.beat("P1", "P5")

    assert event.ready() == [("P4", "P6"), ("P2", "P8"), ("P3", "P7")]
    assert event.client.get(event.path).json()["cut_rule"] == 1
    event.assert_consistent()
    event.confirmed("take-back")
    assert event.do("cut")["cut_rule"] == 2
    assert event.ready() == [("P1", "P7"), ("P4", "P6"), ("P2", "P8"), ("P3", "P5")]


@pytest.mark.parametrize(("groups", "cut"), [(2, 4), (3, 6), (4, 8)])
def test_a_cut_takes_the_top_of_each_group_and_keeps_group_mates_apart(groups, cut):
    for seed in "abcde":
        state = rehearse(replace(ROBIN, groups=groups, cut=cut), 13, at_random(seed)).state
        rows = {row.entrant: row for row in state.standings}
        assert {row.rank for row in state.standings[:cut]} == {1, 2}
        assert all(rows[a].group != rows[b].group for a, b in pairs(state, "main", 1) if b)
