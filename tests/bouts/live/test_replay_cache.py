"""A bout's replay is kept between its steps, and trusted only as far as it agrees with the stored ones."""

import pytest
from django.db import transaction

from bouts.live import advancing
from bouts.services import play
from bouts.services.access import locked_bout
from games.hosted import GAMES
from games.replay import Step, StepKind
from tests.bouts.helpers import GUARD, move
from tests.support.bouts import prompt_of, start_bout


@pytest.fixture
def bout(transactional_db, player, rival):
    bout = start_bout(player, rival)
    move(bout, player, rival)
    return bout


def test_later_choices_do_not_play_the_bout_again_from_its_start(bout, player, rival, monkeypatch):
    monkeypatch.setattr(GAMES[bout.game], "start", lambda *args: pytest.fail("it began again"))

    move(bout, player, rival)

    assert bout.actions.count() == 4


def test_a_kept_replay_with_a_step_that_was_never_stored_is_not_used(bout, player):
    asked = prompt_of(bout, player)
    with transaction.atomic():
        locked = locked_bout(bout.pk)
        replay = advancing.rebuild(locked)
        replay.play(Step(0, StepKind.CHOICE, asked["id"], GUARD))
        advancing.replay_cache.keep(locked, replay)

    play.choose(player, bout.pk, asked["id"], asked["default"])

    assert bout.seats.first().view["choice"]["defence"] == asked["default"].get("defence")
    assert bout.actions.last().action == asked["default"] != GUARD
