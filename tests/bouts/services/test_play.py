"""Choosing and conceding, with repeats, races and failed tasks."""

import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from functools import partial

import pytest
from django.db import connection
from django.utils import timezone

from bouts import tasks
from bouts.live import advancing
from bouts.models import Bout
from bouts.services import play
from tests.support.bouts import prompt_of, start_bout


def at_the_same_instant(*calls):
    barrier = threading.Barrier(len(calls))

    def run(call):
        barrier.wait()
        try:
            return call()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls))


def exchanges_resolved(bout):
    return bout.events.filter(kind="reveal").count()


def test_two_choices_at_the_same_instant_are_both_accepted_and_resolve_once(ring, worker):
    bout, red, blue = ring
    for exchange in (1, 2):
        calls = [partial(side.choose, bout, prompt_of(bout, side.user)) for side in (red, blue)]

        assert at_the_same_instant(*calls) == [True, True]
        worker.settle()
        assert exchanges_resolved(bout) == exchange


def test_a_double_click_has_one_effect(ring, worker, door):
    bout, red, _ = ring
    prompt, second_tab = prompt_of(bout, red.user), door(red.user)

    assert any(at_the_same_instant(lambda: red.choose(bout, prompt), lambda: second_tab.choose(bout, prompt)))
    worker.settle()
    assert bout.actions.count() == 1


def test_a_late_retry_never_counts_for_the_next_exchange(ring, worker):
    bout, red, blue = ring
    first = prompt_of(bout, red.user)
    red.choose(bout, first, {"attack": "basic-strike"})
    blue.choose(bout, prompt_of(bout, blue.user))
    worker.settle()

    red.choose(bout, first, {"attack": "basic-strike"})
    assert not red.choose(bout, first, {"defence": "basic-guard-low"})
    worker.settle()

    assert (bout.actions.count(), exchanges_resolved(bout)) == (2, 1)
    assert red.open_prompt(bout) not in (None, first["id"])


def test_a_task_delivered_many_times_resolves_an_exchange_once(ring, worker):
    bout, red, blue = ring
    for side in (red, blue):
        side.choose(bout, prompt_of(bout, side.user))
    for _ in range(5):
        tasks.advance_bout.delay(bout.pk)
    worker.settle()

    assert exchanges_resolved(bout) == 1


def test_an_exact_repeat_succeeds_but_a_changed_or_unknown_answer_is_a_conflict(api, player, rival):
    bout = start_bout(player, rival)
    prompt, url = prompt_of(bout, player), f"/api/v1/bouts/{bout.pk}/actions/"

    def send(prompt_id, action):
        return api(player).post(url, {"prompt": prompt_id, "action": action})

    assert [send(prompt["id"], prompt["default"]).status_code for _ in range(2)] == [202, 202]
    for reply in (send(prompt["id"], {}), send("r9-e9", {})):
        assert (reply.status_code, reply.json()["code"]) == (409, "stale_prompt")
    assert bout.actions.count() == 1


@pytest.mark.parametrize(
    ("action", "cause"),
    [
        ({"attack": "dim-mak"}, "no card 'dim-mak'"),
        ({"attack": "basic-guard-low"}, "not an attack"),
        ({"taunt": True}, "no field 'taunt'"),
        ("jab", "is an object"),
    ],
)
def test_an_illegal_action_names_its_cause_and_changes_nothing(api, player, rival, action, cause):
    bout = start_bout(player, rival)
    url = f"/api/v1/bouts/{bout.pk}/"
    before = api(player).get(url).json()

    reply = api(player).post(url + "actions/", {"prompt": before["prompt"]["id"], "action": action})

    assert (reply.status_code, reply.json()["code"]) == (400, "illegal_action")
    assert cause in reply.json()["detail"]
    assert api(player).get(url).json() == before


def test_a_page_without_scripts_shows_why_a_choice_was_refused(client, player, rival):
    bout = start_bout(player, rival)
    client.force_login(player)
    form = {"prompt": prompt_of(bout, player)["id"], "attack": "dim-mak"}

    assert "in your hand" in client.post(f"/bouts/{bout.pk}/choose/", form, follow=True).text


def test_only_those_in_a_bout_may_act_in_it(api, player, rival, reviewer):
    bout = start_bout(player, rival)
    choice = {"prompt": prompt_of(bout, player)["id"], "action": {}}

    for route in ("actions", "concede", "leave", "rematch"):
        assert api(reviewer).post(f"/api/v1/bouts/{bout.pk}/{route}/", choice).status_code == 403
        assert api().post(f"/api/v1/bouts/{bout.pk}/{route}/", choice).status_code == 401


def test_the_towel_ends_the_bout_even_after_a_choice_is_locked_in(ring, worker):
    bout, red, blue = ring
    prompt = prompt_of(bout, blue.user)
    red.choose(bout, prompt_of(bout, red.user))
    red.concede(bout)
    red.concede(bout)

    assert not blue.choose(bout, prompt)
    worker.settle()
    bout.refresh_from_db()
    assert (bout.ending, bout.ranking) == ("tko_towel", [[1], [0]])


def test_a_bout_whose_task_fails_is_retried_later_and_holds_up_no_other(clock, player, rival):
    broken, sound = start_bout(player, rival), start_bout(player, rival)
    clock.worker.settle()
    Bout.objects.filter(pk=broken.pk).update(setup={**broken.setup, "version": 0})
    sound_prompt = prompt_of(sound, player)["id"]

    with pytest.raises(ValueError, match="rules version 0"):
        clock.run(seconds=61)

    assert prompt_of(sound, player)["id"] != sound_prompt
    broken.refresh_from_db()
    assert broken.failures == 1
    assert not advancing.advance(broken.pk)


def test_a_choice_that_waits_for_the_other_is_shown_at_once_and_asks_nothing_of_the_worker(player, rival):
    bout = start_bout(player, rival)
    asked, deadline = prompt_of(bout, player), bout.due_at

    play.choose(player, bout.pk, asked["id"], asked["default"])

    bout.refresh_from_db()
    assert [seat["ready"] for seat in bout.view["seats"]] == [True, False]
    assert (prompt_of(bout, player), bout.due_at) == (None, deadline)

    play.choose(rival, bout.pk, asked["id"], prompt_of(bout, rival)["default"])

    assert not bout.events.filter(kind="reveal").exists()
    advancing.advance(bout.pk)
    assert bout.events.filter(kind="reveal").exists()


def test_a_sweep_reminds_a_worker_that_is_behind_only_once_in_a_while(
    player, rival, monkeypatch, time_machine
):
    bout, reminded = start_bout(player, rival), []
    monkeypatch.setattr(tasks, "queue_after_commit", lambda task, bout_id: reminded.append(bout_id))
    play.concede(rival, bout.pk)

    for _ in range(tasks.REMIND_AGAIN_SECONDS + 2):
        time_machine.move_to(timezone.now() + timedelta(seconds=1))
        tasks.sweep()

    assert reminded == [bout.pk, bout.pk]
