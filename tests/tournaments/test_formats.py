import json
from collections import Counter
from dataclasses import replace
from itertools import combinations
from random import Random

import pytest
from django.core.management import call_command

from common.errors import Refused
from tournaments.formats.best_of import Series, result_from_places, winner_by_judges
from tournaments.formats.event import Facts, Step, derive, next_round, with_round
from tournaments.formats.match import NOBODY, Bracket, How, Match, Result
from tournaments.formats.plan import Format, Plan, Tiebreak
from tournaments.formats.rehearsal import at_random, favourites, rehearse
from tournaments.formats.standings import Scoreboard
from tournaments.formats.swiss import Player, pair

SINGLE, DOUBLE, ROBIN, SWISS = (Plan(format=format) for format in Format)
RED, BLUE, DRAWN = Result((1, 2)), Result((2, 1)), Result((1, 1))


def played(state):
    return [match for match in state.matches if len(match.entrants) > 1]


def pairs(state, bracket, round):
    return [match.sides for match in state.matches if (match.bracket, match.round) == (bracket, round)]


def swiss_after(field, *rounds):
    """Each round maps a table to its result."""
    facts = Facts(seeds=range(1, field + 1))
    for number, results in enumerate(rounds, 1):
        matches = dict(with_round(facts, number, list(results)).matches)
        for position, result in enumerate(results.values(), 1):
            matches[f"s{number}-{position}"] = replace(matches[f"s{number}-{position}"], result=result)
        facts = replace(facts, matches=matches)
    return facts


@pytest.mark.parametrize("format", Format)
def test_t1_any_field_starts_ends_and_places_everyone(format):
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


def test_t2_byes_go_to_the_top_seeds_and_the_top_two_meet_only_in_the_final():
    assert pairs(rehearse(SINGLE, 8, favourites).state, "main", 1) == [(1, 8), (4, 5), (2, 7), (3, 6)]
    for field in range(2, 34):
        state = rehearse(SINGLE, field, favourites).state
        byes = sorted(match.winner for match in state.matches if match.result.how == How.BYE)
        assert byes == list(range(1, 2 ** (field - 1).bit_length() - field + 1))
        assert [match.title for match in state.matches if set(match.sides) == {1, 2}] == ["Final"]


def test_a_large_cut_does_not_reuse_the_names_of_the_swiss_rounds():
    state = rehearse(replace(SWISS, rounds=1, cut=16), 16, favourites).state

    assert list(dict.fromkeys(match.title for match in state.matches))[:3] == [
        "Round 1",
        "Round of 16",
        "Quarter-final",
    ]


def test_a_third_place_match_parts_the_losing_semi_finalists():
    def places(plan):
        return [row.place for row in rehearse(plan, 6, favourites).state.standings]

    assert places(SINGLE) == [1, 2, 3, 3, 5, 5]
    assert places(replace(SINGLE, third_place=True)) == [1, 2, 3, 4, 5, 5]


def test_t3_double_elimination_puts_everybody_but_the_champion_out_twice():
    resets = 0
    for field in range(2, 21):
        state = rehearse(DOUBLE, field, at_random(f"t3-{field}")).state
        was_reset = bool(state.matches[-1].entrants)
        resets += was_reset
        assert len(played(state)) == 2 * field - 2 + was_reset
        losses = Counter(who for match in played(state) for who in match.entrants if who != match.winner)
        assert [losses[row.entrant] for row in state.standings] == [was_reset] + [2] * (field - 1)
        without = rehearse(replace(DOUBLE, reset=False), field, at_random(f"t3-{field}")).state
        assert len(played(without)) == 2 * field - 2
    assert 0 < resets < 19


def test_t3_nobody_waits_opposite_a_bye():
    facts = Facts(seeds=range(1, 10))
    while (state := derive(DOUBLE, facts)).step != Step.DONE:
        assert not [
            match for match in state.matches if match.entrants and NOBODY in match.sides and not match.result
        ]
        match = next(match for match in state.matches if match.ready)
        facts = replace(facts, matches={**facts.matches, match.key: replace(match, result=BLUE)})


def test_t4_the_second_lower_round_is_not_a_rematch():
    assert pairs(rehearse(DOUBLE, 8, favourites).state, "lower", 2) == [(3, 5), (4, 6)]


def test_t9_swiss_finds_the_only_pairing_without_a_rematch():
    facts = swiss_after(4, {(1, 2): RED, (3, 4): RED}, {(1, 3): RED, (2, 4): RED})
    plan = replace(SWISS, rounds=3)

    assert set(map(frozenset, next_round(plan, facts, derive(plan, facts)))) == {
        frozenset({1, 4}),
        frozenset({2, 3}),
    }


def every_pairing(players):
    if not players:
        yield []
    for other in players[1:]:
        if other.id not in players[0].met:
            for rest in every_pairing([each for each in players[1:] if each is not other]):
                yield [(players[0], other), *rest]


def test_t9_t10_pairing_agrees_with_trying_every_one():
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


def test_t10_the_bye_goes_to_the_lowest_placed_who_has_had_none_if_the_rest_can_be_paired():
    assert pair([Player(1, 6), Player(2, 3), Player(3, 3, byes=1)])[-1] == (2,)
    assert pair([Player(1, 3, frozenset({2})), Player(2, 0, frozenset({1})), Player(3, 0)]) == [(1, 3), (2,)]


def test_pairing_looks_beyond_the_nearest_when_it_must():
    rest = [Player(id, 0, frozenset({1} if id < 80 else ())) for id in range(2, 81)]

    assert (1, 80) in pair([Player(1, 3, frozenset(range(2, 80))), *rest])


def test_the_first_swiss_round_sets_the_top_half_against_the_bottom():
    assert pair([Player(id) for id in range(1, 10)]) == [(1, 5), (2, 6), (3, 7), (4, 8), (9,)]


def test_t11_when_no_pairing_is_possible_the_message_says_what_to_do():
    players = [Player(1, 3, frozenset({2})), Player(2, 0, frozenset({1}))]

    with pytest.raises(Refused, match=r"repeats a match.*Lower the number of rounds.*allow rematches"):
        pair(players)
    assert pair(players, allow_rematches=True) == [(1, 2)]


def test_t13_a_win_a_bye_a_draw_and_a_win_are_ten_points_in_the_standings_and_the_pairing():
    facts = swiss_after(
        8,
        {(1, 2): RED, (5, 6): RED, (7, 3): RED},
        {(1,): None, (5, 2): RED, (7, 4): RED},
        {(1, 3): DRAWN, (5, 4): RED, (7, 2): DRAWN},
        {(1, 4): RED, (5, 3): RED, (8, 6): RED},
    )
    plan = replace(SWISS, rounds=5)
    state = derive(plan, facts)

    assert [(row.entrant, row.points) for row in state.standings[:3]] == [(5, 12), (1, 10), (7, 7)]
    assert next_round(plan, facts, state)[0] == (5, 1)


def opponents_rate(*records):
    """Entrant 1 loses to an opponent with each record of (wins, draws, losses). None is a bye."""
    games = []
    for opponent, record in enumerate(records, 3):
        if record is None:
            games.append(((1, NOBODY), Result((1, 0), How.BYE)))
            continue
        wins, draws, losses = record
        games.append(((opponent, 1), RED))
        games += [
            ((opponent, 2), result) for result in [RED] * (wins - 1) + [DRAWN] * draws + [BLUE] * losses
        ]
    matches = [Match("", Bracket.SWISS, 1, 1, "", sides, result) for sides, result in games]
    return Scoreboard(range(1, len(records) + 3), matches).tiebreak(1, Tiebreak.OPPONENTS)


def test_t14_byes_are_left_out_of_the_opponents_rate_and_a_drop_counts_the_rounds_played():
    assert round(opponents_rate(None, (2, 0, 1), (3, 0, 0)), 4) == 0.8333
    assert opponents_rate((3, 0, 2)) == 9 / 15
    assert opponents_rate((1, 0, 7)) == pytest.approx(1 / 3)


def test_t15_the_example_in_the_magic_tournament_rules():
    records = [(4, 0, 4), (7, 0, 1), (1, 1, 3), (3, 1, 3), (6, 0, 2), (5, 1, 2), (4, 1, 3), (6, 1, 1)]

    assert round(opponents_rate(*records), 2) == 0.62
    assert round(opponents_rate(None, *records[1:]), 2) == 0.63


def test_tiebreaks_apply_in_the_order_chosen():
    facts = swiss_after(
        4, {(1, 2): Result((1, 2), wins=(2, 0)), (3, 4): Result((1, 2), wins=(2, 1))}, {(4, 2): RED}
    )

    def leader(*order):
        return derive(replace(SWISS, chosen_tiebreaks=order), facts).standings[0].entrant

    assert leader(Tiebreak.BOUTS, Tiebreak.OPPONENTS) == 1
    assert leader(Tiebreak.OPPONENTS, Tiebreak.BOUTS) == 4


@pytest.mark.parametrize(("groups", "cut"), [(2, 4), (3, 6), (4, 8)])
def test_a_cut_takes_the_top_of_each_group_and_keeps_group_mates_apart(groups, cut):
    for seed in "abcde":
        state = rehearse(replace(ROBIN, groups=groups, cut=cut), 13, at_random(seed)).state
        rows = {row.entrant: row for row in state.standings}
        assert {row.rank for row in state.standings[:cut]} == {1, 2}
        assert all(rows[a].group != rows[b].group for a, b in pairs(state, "main", 1) if b)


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


def test_rehearse_prints_matches_and_standings_without_a_database(capsys):
    call_command("rehearse", "single_elimination", "--entrants", "3", "--json")
    report = json.loads(capsys.readouterr().out)

    assert [(m["round"], m["red"], m["blue"], m["winner"]) for m in report["matches"]] == [
        (1, 1, None, 1),
        (1, 2, 3, 2),
        (2, 1, 2, 1),
    ]
    assert [(row["seed"], row["place"]) for row in report["standings"]] == [(1, 1), (2, 2), (3, 3)]
    assert report["pairing_seconds"] > 0


@pytest.mark.parametrize(
    ("call", "reason"),
    [
        ("swiss --entrants 4097", "at most 4,096"),
        ("round_robin --entrants 65", "at most 64"),
        ("double_elimination --entrants 1", "at least 2"),
        ("swiss --entrants 4 --rounds 4", "Lower the number of rounds"),
    ],
)
def test_rehearse_refuses_what_cannot_be_played(capsys, call, reason):
    with pytest.raises(SystemExit, match="1"):
        call_command("rehearse", *call.split(), "--json")

    assert reason in json.loads(capsys.readouterr().out)["detail"]
