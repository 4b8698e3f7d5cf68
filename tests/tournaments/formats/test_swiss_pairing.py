"""Choosing who plays whom in a Swiss round."""

from collections import Counter
from dataclasses import replace
from itertools import combinations
from random import Random

import pytest

from common.errors import Refused
from tests.tournaments.helpers import RED, SWISS, swiss_after
from tournaments.formats.event import derive, next_round
from tournaments.formats.swiss_pairing import Player, pair


def test_swiss_finds_the_only_pairing_without_a_rematch():
    facts = swiss_after(4, {(1, 2): RED, (3, 4): RED}, {(1, 3): RED, (2, 4): RED})
    plan = replace(SWISS, rounds=3)

    assert set(map(frozenset, next_round(plan, facts, derive(plan, facts)))) == {
        frozenset({1, 4}),
        frozenset({2, 3}),
    }


def test_of_two_pairings_that_are_equally_close_the_one_in_which_the_leaders_meet_is_chosen():
    facts = swiss_after(6, {(1, 4): RED, (2, 5): RED, (3, 6): RED}, {(1, 2): RED, (3, 4): RED, (5, 6): RED})

    assert next_round(SWISS, facts, derive(SWISS, facts)) == [(1, 3), (2, 6), (5, 4)]


def every_pairing(players):
    if not players:
        yield []
    for other in players[1:]:
        if other.id not in players[0].met:
            for rest in every_pairing([each for each in players[1:] if each is not other]):
                yield [(players[0], other), *rest]


def test_the_pairing_is_as_good_as_the_best_found_by_trying_every_one():
    chance = Random(9)
    outcomes = Counter()
    for _ in range(300):
        ids = range(1, chance.randint(2, 9) + 1)
        met = [set(two) for two in combinations(ids, 2) if chance.random() < 0.5]
        points = sorted((chance.randint(0, 9) for _ in ids), reverse=True)
        players = {
            id: Player(id, score, frozenset(o for o in ids if {id, o} in met), chance.random() < 0.5)
            for id, score in zip(ids, points, strict=True)
        }
        options = [
            (bye and (bye.byes, -bye.id), sum((a.points - b.points) ** 2 for a, b in pairing))
            for bye in (players.values() if len(ids) % 2 else [None])
            for pairing in every_pairing([each for each in players.values() if each is not bye])
        ]
        outcomes[bool(options)] += 1
        if not options:
            with pytest.raises(Refused):
                pair(list(players.values()))
            continue
        tables = [[players[id] for id in table] for table in pair(list(players.values()))]
        bye = tables.pop()[0] if len(ids) % 2 else None
        assert all(b.id not in a.met for a, b in tables)
        assert (bye and (bye.byes, -bye.id), sum((a.points - b.points) ** 2 for a, b in tables)) == min(
            options
        )
    assert min(outcomes.values()) > 20


def test_the_bye_goes_to_the_lowest_placed_who_has_had_none_if_the_rest_can_be_paired():
    assert pair([Player(1, 6), Player(2, 3), Player(3, 3, byes=1)])[-1] == (2,)
    assert pair([Player(1, 3, frozenset({2})), Player(2, 0, frozenset({1})), Player(3, 0)]) == [(1, 3), (2,)]


def test_pairing_looks_beyond_the_nearest_when_it_must():
    rest = [Player(id, 0, frozenset({1} if id < 80 else ())) for id in range(2, 81)]

    assert (1, 80) in pair([Player(1, 3, frozenset(range(2, 80))), *rest])


def test_the_first_swiss_round_sets_the_top_half_against_the_bottom():
    assert pair([Player(id) for id in range(1, 10)]) == [(1, 5), (2, 6), (3, 7), (4, 8), (9,)]


def test_when_no_pairing_is_possible_the_message_says_what_to_do():
    players = [Player(1, 3, frozenset({2})), Player(2, 0, frozenset({1}))]

    with pytest.raises(Refused, match=r"repeats a match.*Lower the number of rounds.*allow rematches"):
        pair(players)
    assert pair(players, allow_rematches=True) == [(1, 2)]
