"""A visitor presses Fight now and leaves."""

from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

from accounts.models import User
from bouts.live import advancing
from bouts.models import Bout, Pulse
from bouts.services import lobby, play
from bouts.services.table_requests import read_table_request
from operations import consistency, tasks
from tests.support.bouts import prompt_of
from tests.support.events import Desk
from tests.support.memory_cap import memory_cap
from tests.support.tables import every_table


@pytest.fixture(autouse=True)
def _capped(db, time_machine):
    time_machine.move_to(timezone.now())
    with memory_cap(200):
        yield


def fight_now():
    browser = Client()
    assert browser.post("/play/quick/").status_code == 302
    bout = Bout.objects.latest("pk")
    while advancing.advance(bout.pk):
        pass
    return browser, bout.host, bout


def run_out_the_clock(bout, time_machine):
    while due := Bout.objects.get(pk=bout.pk).due_at:
        time_machine.move_to(max(due, timezone.now()) + timedelta(seconds=1))
        Pulse.objects.update_or_create(pk=1, defaults={"at": timezone.now()})
        advancing.advance(bout.pk)


def sweep_after(time_machine, **wait):
    time_machine.shift(timedelta(**wait))
    tasks.clear_sessions()
    tasks.remove_idle_guests()


def test_nothing_is_left_of_a_guest_who_never_chose_once_their_session_ends(time_machine):
    Pulse.objects.create(pk=1, at=timezone.now())
    before = {name: len(rows) for name, rows in every_table().items()}
    browser, guest, bout = fight_now()
    run_out_the_clock(bout, time_machine)

    sweep_after(time_machine, days=7)
    assert browser.get("/account/").context["user"] == guest
    sweep_after(time_machine, days=13)
    assert Bout.objects.exists(), "That visit renewed the session"
    sweep_after(time_machine, days=2)

    assert {name: len(rows) for name, rows in every_table().items()} == before


def test_a_guest_who_chose_one_with_an_events_link_and_an_account_with_no_password_stay(time_machine, player):
    _, guest, bout = fight_now()
    prompt = prompt_of(bout, guest)
    play.choose(guest, bout.pk, prompt["id"], prompt["default"])
    run_out_the_clock(bout, time_machine)
    User.objects.create_user("operator")
    event = Desk(player, guests=2, start=False)
    taken_out = event.entry("P2").user
    event.do(event.about("P2", "drop"))
    staying = set(User.objects.exclude(pk=taken_out.pk))

    sweep_after(time_machine, days=15)

    assert set(User.objects.filter(is_active=True)) == staying
    assert Bout.objects.count() == 1


def test_an_opponent_keeps_their_bout_against_a_guest_who_is_removed(time_machine, player):
    _, guest, alone = fight_now()
    shared = lobby.open_table(player, read_table_request({"game": "fisto", "opponents": [guest.username]}))
    lobby.take_seat(guest, shared.pk, {})
    Session.objects.all().delete()
    sweep_after(time_machine, hours=2)
    assert User.objects.get(pk=guest.pk).is_active, "Their bouts are still live"
    play.concede(player, shared.pk)
    for bout in (alone, shared):
        run_out_the_clock(bout, time_machine)

    sweep_after(time_machine, hours=1)

    assert [seat.name for seat in Bout.objects.get().seats.all()] == ["player", f"Deleted player {guest.pk}"]
    assert [problem for check in consistency.all_checks() for problem in check.problems()] == []
