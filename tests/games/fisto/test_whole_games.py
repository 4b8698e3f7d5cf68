"""Properties of whole games between bots. `python -m tests.games.fisto.test_whole_games N` plays N."""

import sys
from collections import Counter

import pytest

from games.dice import Dice
from games.fisto.bots.random import random_bot
from games.fisto.engine.setup import SEATS, build_setup
from games.fisto.engine.views import redraw
from games.fisto.game import FistoGame
from games.interface import Withdrawal
from tests.games.fisto import sample
from tests.games.fisto.scripted import NAMES

GAME = FistoGame()
DECK = Counter({card["id"]: card["count"] for card in build_setup(2)["cards"]})


def random_game(number):
    """Each state of a game between random bots, with its new events. In one game of four, some resign."""
    dice = Dice("random game", number)
    bout, events = GAME.start(build_setup(SEATS[number % len(SEATS)]), str(number))
    yield bout, events
    while waiting := bout.waiting():
        if number % 4 == 3 and not dice.below(40):
            yield bout, bout.withdraw(dice.pick(bout.table.playing), Withdrawal.CONCEDE)
        else:
            seat = dice.pick(waiting)
            yield bout, bout.apply(seat, random_bot({}, bout.prompt(seat), (), dice))


def check_games(count):
    endings, kinds = Counter(), set()
    for number in range(count):
        for bout, events in random_game(number):
            assert Counter(sample.cards(bout)) == DECK, f"Game {number} lost a card."
            for event in events:
                assert GAME.describe(event, NAMES) or event.kind in ("hand", "scene")
                kinds.add(event.kind)
        assert all(player.place for player in bout.table.players)
        endings[bout.outcome().ending] += 1
    return endings, kinds


def test_random_games_end_with_no_error_and_no_lost_card():
    endings, kinds = check_games(100)
    assert {"went_out", "last_standing", "forfeit"} <= set(endings)
    assert {"reversed", "transferred", "pile_stolen", "counter_missed", "snoops_destroyed"} <= kinds


@pytest.mark.parametrize("number", range(8))
def test_events_alone_redraw_every_moment_for_ringside_and_for_each_seat(number):
    so_far = []
    for bout, events in random_game(number):
        so_far += events
        viewer = [None, *range(len(bout.table.players))][len(so_far) % (len(bout.table.players) + 1)]
        view = dict(bout.view(viewer))
        del view["auto_pass"], view["unplayable"]
        assert redraw([event for event in so_far if event.visible_to(viewer)], viewer) == view


def test_a_game_is_played_by_the_numbers_frozen_in_its_setup():
    setup = build_setup(2, first=0) | {"hand_size": 2}
    setup["cards"] = [
        {"id": "white", "name": "White Chibi", "type": "chibi", "count": 30, "penalty": 7},
        {"id": "fisto", "name": "Fisto", "type": "fisto", "count": 0, "level": 1},
    ]
    bout, _ = GAME.start(setup, "frozen")
    bout.apply(0, bout.prompt(0).default)
    assert bout.view(None)["sizes"] == [1 + 7, 2]


if __name__ == "__main__":
    print(dict(check_games(int(sys.argv[1]))[0]))
