"""How long a player has to choose, and how clocks stand still while the site is down."""

from datetime import timedelta

from django.utils import timezone

from bouts.live import advancing
from bouts.services import lobby, play
from bouts.services.table_requests import read_table_request
from common.web import heartbeat
from tests.bouts.helpers import GUARD, hold_back, status
from tests.support.bouts import prompt_of, start_bout


def deadline(bout, user):
    return bout.seats.get(user=user).deadline


def test_the_clock_is_a_minute_live_and_a_day_by_correspondence_or_against_a_bot(clock, player, rival):
    def allowed(bout):
        return deadline(bout, player) - timezone.now()

    assert allowed(start_bout(player, rival)) == timedelta(seconds=60)
    assert allowed(start_bout(player, rival, clock_seconds=30)) == timedelta(seconds=30)
    assert allowed(start_bout(player, rival, clock_seconds=86_400)) == timedelta(days=1)
    assert allowed(start_bout(player, bots=["random"])) == timedelta(days=1)
    assert allowed(start_bout(player, bots=["random"], clock_seconds=30)) == timedelta(seconds=30)


def test_a_player_who_returns_resumes_and_the_other_clock_is_unchanged(clock, ring, door):
    bout, red, blue = ring
    prompt, blues_deadline = prompt_of(bout, red.user), deadline(bout, blue.user)
    clock.run(seconds=40)

    returned = door(red.user)
    assert returned.open_prompt(bout) == prompt["id"]
    assert returned.choose(bout, prompt)
    clock.run(seconds=1)

    assert deadline(bout, blue.user) == blues_deadline


def test_a_choice_stands_after_a_restart_and_the_downtime_is_given_back(clock, ring):
    bout, red, blue = ring
    clock.run(seconds=20)
    hold_back(red, bout)
    clock.worker.settle()
    prompt = prompt_of(bout, blue.user)

    clock.stay_down(hours=3)

    assert deadline(bout, blue.user) - timezone.now() == timedelta(seconds=40)
    assert blue.choose(bout, prompt)
    clock.worker.settle()
    assert [action.kind for action in bout.actions.all()] == ["choice", "choice"]
    assert bout.events.get(kind="reveal").data["choices"][0]["defence"]["card"] == GUARD["defence"]


def test_clocks_stand_still_while_one_web_process_is_stuck_though_another_answers(
    clock, player, rival, settings
):
    settings.SHARES_CACHE = True
    bout = start_bout(player, rival)

    for _ in range(20):
        heartbeat.beat()
        heartbeat.report_stuck()
        assert not heartbeat.web_is_up()
        clock.stay_down(seconds=2)
    clock.stay_down(seconds=60)
    heartbeat.beat()
    clock.stay_down(seconds=0)

    assert deadline(bout, player) - timezone.now() == timedelta(seconds=60)


def test_clocks_stand_still_while_the_workers_are_up_but_no_web_process_is(clock, player, rival, settings):
    settings.SHARES_CACHE = True
    bout = start_bout(player, rival)

    for _ in range(20):
        clock.stay_down(seconds=4)
    heartbeat.beat()
    clock.stay_down(seconds=0)

    assert not bout.actions.exists()
    assert deadline(bout, player) - timezone.now() == timedelta(seconds=60)


def test_a_task_that_runs_before_the_first_sweep_times_nobody_out(clock, player, rival, time_machine):
    bout = start_bout(player, rival)
    clock.worker.settle()
    time_machine.shift(timedelta(hours=3))

    play.choose(player, bout.pk, prompt_of(bout, player)["id"], GUARD)
    advancing.advance(bout.pk)

    assert not bout.actions.filter(kind="timeout").exists()


def test_the_sweep_resolves_an_exchange_whose_messages_were_lost(clock, player, rival, monkeypatch):
    bout = start_bout(player, rival)
    clock.worker.settle()
    monkeypatch.setattr(play, "queue_after_commit", lambda *args: None)
    for user in (player, rival):
        play.choose(user, bout.pk, prompt_of(bout, user)["id"], GUARD)
    assert not bout.events.filter(kind="reveal").exists()

    clock.run(seconds=1)

    assert bout.events.filter(kind="reveal").count() == 1


def test_a_live_table_closes_after_half_an_hour_but_one_by_correspondence_waits(clock, player):
    live, slow = (
        lobby.open_table(player, read_table_request({"clock_seconds": each})) for each in (60, 86_400)
    )

    clock.run(minutes=30)

    assert (status(live), live.cancellation, status(slow)) == ("cancelled", "lapsed", "waiting")


def test_a_clock_that_started_after_the_downtime_gains_nothing_from_it(clock, player, rival, time_machine):
    time_machine.shift(timedelta(hours=3))
    bout = start_bout(player, rival)

    clock.stay_down(seconds=0)

    assert deadline(bout, player) - timezone.now() == timedelta(seconds=60)
