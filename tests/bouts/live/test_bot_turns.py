"""Bots think while nothing is locked, on a worker that depends on their pace."""

import pytest
from celery import current_app
from django.db import connection

from bouts import tasks
from bouts.live import advancing
from bouts.models import Bout, Seat
from bouts.services import event_bouts, play
from games.hosted import GAMES
from games.replay import Step, StepKind
from tests.support.bouts import prompt_of, start_bout


@pytest.fixture
def bout(player):
    """A bout in which both the player and a bot owe their first choice."""
    return start_bout(player, bots=["novice"])


@pytest.fixture
def novice_is_slow(monkeypatch):
    monkeypatch.setattr(type(GAMES["trading"]), "slow_bots", frozenset({"novice"}))
    monkeypatch.setattr("common.background._works_in_place", True)


@pytest.fixture
def queued(monkeypatch):
    """The queue and the task of each message that is sent."""
    sent = []

    def send(task, *args):
        sent.append((current_app.amqp.router.route({}, task.name)["queue"].name, task))

    for module in ("bouts.tasks", "bouts.services.play"):
        monkeypatch.setattr(f"{module}.queue_after_commit", send)
    return sent


def choose(bout, user):
    prompt = prompt_of(bout, user)
    play.choose(user, bout.pk, prompt["id"], prompt["default"])


def seats_that_moved(bout):
    return list(bout.actions.values_list("seat", flat=True))


def test_a_bot_thinks_outside_any_transaction(transactional_db, bout, monkeypatch):
    game, locked = GAMES["trading"], []

    def watched(view, prompt, events, dice):
        locked.append(connection.in_atomic_block)
        return prompt.default

    monkeypatch.setattr(game, "bots", {"novice": watched})
    tasks.advance_bout(bout.pk)

    assert (locked, seats_that_moved(bout)) == ([False], [1])


def test_a_move_still_counts_if_the_opponent_chose_meanwhile(bout, player):
    turn = advancing.resolve(bout.pk).turn
    moves, asked = turn.moves(), prompt_of(bout, player)
    choose(bout, player)

    assert advancing.store_moves(turn, moves)

    assert seats_that_moved(bout) == [0, 1]
    assert prompt_of(bout, player)["id"] != asked["id"]


def test_only_the_first_of_several_moves_counts_if_the_bout_has_moved_on(bout, player):
    turn = advancing.resolve(bout.pk).turn
    choose(bout, player)
    replay = advancing.rebuild(bout)
    for _ in range(2):
        prompt = replay.state.prompt(1)
        replay.play(Step(1, StepKind.CHOICE, prompt.id, prompt.default))

    advancing.store_moves(turn, replay.steps[1:])

    assert seats_that_moved(bout) == [0, 1]


def test_a_move_that_another_worker_has_made_is_dropped(bout):
    turn = advancing.resolve(bout.pk).turn
    advancing.advance(bout.pk)

    assert not advancing.store_moves(turn, turn.moves())
    assert seats_that_moved(bout) == [1]


@pytest.mark.parametrize("ending", ["conceded", "conceded and resolved", "voided"])
def test_a_move_in_a_bout_that_has_ended_meanwhile_is_dropped(bout, player, ending):
    turn = advancing.resolve(bout.pk).turn
    if ending == "voided":
        event_bouts.void(bout.pk)
    else:
        play.concede(player, bout.pk)
    if ending == "conceded and resolved":
        advancing.advance(bout.pk)

    assert not advancing.store_moves(turn, turn.moves())
    assert 1 not in seats_that_moved(bout)


def test_the_queue_of_peoples_choices_shows_the_result_and_passes_a_slow_bot_on(
    novice_is_slow, queued, player
):
    bout = start_bout(player, bots=["novice"])
    tasks.move_slow_bot(bout.pk)
    asked = prompt_of(bout, player)
    choose(bout, player)
    tasks.advance_bout(bout.pk)

    assert prompt_of(bout, player)["id"] != asked["id"]
    assert seats_that_moved(bout) == [1, 0]
    thinking = ("thinking", tasks.move_slow_bot)
    assert queued == [thinking, ("bouts", tasks.advance_bout), thinking]


def test_a_second_message_does_not_set_a_second_worker_thinking(novice_is_slow, bout, monkeypatch):
    thoughts = []

    def interrupted(view, prompt, events, dice):
        thoughts.append(prompt.id)
        if len(thoughts) == 1:
            tasks.move_slow_bot(bout.pk)
        return prompt.default

    monkeypatch.setattr(GAMES["trading"], "bots", {"novice": interrupted})
    tasks.move_slow_bot(bout.pk)

    assert (len(thoughts), seats_that_moved(bout)) == (1, [1])


def test_bouts_of_bots_go_to_the_background_and_the_sweep_repeats_only_a_few(queued, bout, monkeypatch):
    monkeypatch.setattr(tasks, "UNATTENDED_REMINDERS", 2)
    lineup = bout.seats.last().lineup
    queued.clear()
    for _ in range(3):
        seats = [Seat(bot="novice", lineup=lineup) for _ in range(2)]
        event_bouts.start(Bout(game=bout.game, terms=bout.terms), seats)
    background = ("background", tasks.play_unattended_bout)
    assert queued == [background] * 3
    queued.clear()

    tasks.sweep()

    assert queued == [("bouts", tasks.advance_bout), background, background]
