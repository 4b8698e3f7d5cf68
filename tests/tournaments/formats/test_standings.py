"""Points and tiebreaks."""

from dataclasses import replace

import pytest

from tests.tournaments.helpers import BLUE, DRAWN, RED, SWISS, swiss_after
from tournaments.formats.event import derive, next_round
from tournaments.formats.match import NOBODY, Bracket, How, Match, Result
from tournaments.formats.plan import Tiebreak
from tournaments.formats.standings import Scoreboard


def test_a_win_a_bye_a_draw_and_a_win_are_ten_points_in_the_standings_and_the_pairing():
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


def test_byes_are_left_out_of_the_opponents_rate_and_a_drop_counts_the_rounds_played():
    assert round(opponents_rate(None, (2, 0, 1), (3, 0, 0)), 4) == 0.8333
    assert opponents_rate((3, 0, 2)) == 9 / 15
    assert opponents_rate((1, 0, 7)) == pytest.approx(1 / 3)


def test_the_opponents_rate_matches_the_example_in_the_magic_tournament_rules():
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
