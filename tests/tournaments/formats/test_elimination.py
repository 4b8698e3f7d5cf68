"""Single and double elimination brackets."""

from collections import Counter
from dataclasses import replace

from tests.tournaments.helpers import BLUE, DOUBLE, SINGLE, pairs, played
from tournaments.formats.event import Facts, Step, derive
from tournaments.formats.match import NOBODY, How
from tournaments.formats.rehearsal import at_random, favourites, rehearse


def test_byes_go_to_the_top_seeds_and_the_top_two_meet_only_in_the_final():
    assert pairs(rehearse(SINGLE, 8, favourites).state, "main", 1) == [(1, 8), (4, 5), (2, 7), (3, 6)]
    for field in range(2, 34):
        state = rehearse(SINGLE, field, favourites).state
        byes = sorted(match.winner for match in state.matches if match.result.how == How.BYE)
        assert byes == list(range(1, 2 ** (field - 1).bit_length() - field + 1))
        assert [match.title for match in state.matches if set(match.sides) == {1, 2}] == ["Final"]


def test_a_third_place_match_parts_the_losing_semi_finalists():
    def places(plan):
        return [row.place for row in rehearse(plan, 6, favourites).state.standings]

    assert places(SINGLE) == [1, 2, 3, 3, 5, 5]
    assert places(replace(SINGLE, third_place=True)) == [1, 2, 3, 4, 5, 5]


def test_double_elimination_puts_everybody_but_the_champion_out_after_two_losses():
    resets = 0
    for field in range(2, 21):
        state = rehearse(DOUBLE, field, at_random(str(field))).state
        was_reset = bool(state.matches[-1].entrants)
        resets += was_reset
        assert len(played(state)) == 2 * field - 2 + was_reset
        losses = Counter(who for match in played(state) for who in match.entrants if who != match.winner)
        assert [losses[row.entrant] for row in state.standings] == [was_reset] + [2] * (field - 1)
        without = rehearse(replace(DOUBLE, reset=False), field, at_random(str(field))).state
        assert len(played(without)) == 2 * field - 2
    assert 0 < resets < 19


def test_nobody_waits_opposite_a_bye():
    facts = Facts(seeds=range(1, 10))
    while (state := derive(DOUBLE, facts)).step != Step.DONE:
        assert not [
            match for match in state.matches if match.entrants and NOBODY in match.sides and not match.result
        ]
        match = next(match for match in state.matches if match.ready)
        facts = replace(facts, matches={**facts.matches, match.key: replace(match, result=BLUE)})


def test_the_second_lower_round_is_not_a_rematch():
    assert pairs(rehearse(DOUBLE, 8, favourites).state, "lower", 2) == [(3, 5), (4, 6)]
