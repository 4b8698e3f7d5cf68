"""Whole games of Fight Card! between random bots."""

from collections import Counter

from games.dice import Dice
from games.fightcard.engine.setup import HEALTH_TOTALS, build_setup, draw_arts
from tests.games.fightcard.staged import GAME


def play_at_random(games):
    for number in range(games):
        seed = f"random/{number}"
        fight, _ = GAME.start(build_setup(draw_arts(seed), HEALTH_TOTALS[number % 2]), seed)
        decks, dice = [Counter(side.art.deck()) for side in fight.sides], Dice(seed, "play")
        while waiting := fight.waiting():
            seat = dice.pick(waiting)
            fight.apply(seat, GAME.bots["random"]({}, fight.prompt(seat), (), dice))
            assert [Counter(s.pile + s.hand + s.row + s.discards) for s in fight.sides] == decks
        yield fight.outcome().ending


def test_random_games_end_with_no_card_lost():
    assert set(play_at_random(200)) == {"knockout", "double_knockout"}
