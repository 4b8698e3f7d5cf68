"""Bouts with no person in them, images and PDFs never stand between a person's choice and its result."""

import os
import signal
import threading
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

from bouts.models import Action, Bout
from registry.card_art import rendering
from tests.support import wait_until
from tests.support.bouts import ApiDoor, prompt_of
from tests.support.events import Desk
from tests.support.memory_cap import capped, memory_cap
from tests.support.migrated import migrate
from tests.support.production import ProductionSite, children, spawned_by
from tests.support.remote import make_callers
from tests.support.services import PostgreSQL, Redis
from tests.support.site import FROM_CHECKOUT, Site
from tournaments.services.online import MOST_UNATTENDED

pytestmark = pytest.mark.slow
COMMAND = capped(FROM_CHECKOUT, 1000)


@memory_cap(400)
def test_people_in_a_swiss_of_bots_begin_first_and_play_while_the_bots_are_held_up(
    worker, administrator, player, rival, monkeypatch
):
    may_think = threading.Event()
    monkeypatch.setattr("bouts.tasks.run_aside", lambda think: may_think.wait() and think())
    event = Desk(administrator, format="swiss", mode="online", start=False)
    event.do("bots", bot="novice", count=510)
    for person in (player, rival):
        event.do("join", by=person)
    try:
        event.do("start")
        wait_until(lambda: Bout.objects.count() >= MOST_UNATTENDED + 2)
        for person in (player, rival):
            bout = Bout.objects.get(seats__user=person)
            asked = prompt_of(bout, person)
            assert ApiDoor(person).choose(bout, asked)
            wait_until(lambda: (prompt_of(bout, person) or asked) != asked)  # noqa: B023

        assert Bout.objects.count() == MOST_UNATTENDED + 2
        assert not Action.objects.exclude(bout__seats__user__in=[player, rival]).exists()
    finally:
        event.post("cancel")
        may_think.set()


def test_an_image_is_not_drawn_by_the_process_that_answers_requests(
    db, client, settings, tmp_path, monkeypatch
):
    settings.HOME = tmp_path
    monkeypatch.setattr(rendering, "draw_card", lambda inputs: pytest.fail("it was drawn here"))

    for name in ("preview.jpg", "card.png"):
        assert client.get(f"/cards/jab/{name}").status_code == 200


@pytest.fixture(params=["embedded", "production"])
def site(request, tmp_path):
    if request.param == "embedded":
        with Site(tmp_path, COMMAND) as site:
            yield site
        return
    with (
        PostgreSQL(durable=False) as postgresql,
        Redis() as redis,
        ProductionSite(tmp_path, postgresql, redis, web=1, bouts=1) as site,
    ):
        site.command = COMMAND
        yield site


@contextmanager
def paused(pids):
    for pid in pids:
        os.kill(pid, signal.SIGSTOP)
    try:
        yield
    finally:
        for pid in pids:
            os.kill(pid, signal.SIGCONT)


def test_an_exchange_is_resolved_while_twelve_pdfs_and_an_event_of_bots_wait(site):
    migrate(site)
    site.start()
    callers = make_callers(site, "red", "blue")
    admin, red, blue = callers.values()
    bout = f"bouts/{red.call('bouts/', {'opponents': ['blue']})['id']}/"
    blue.call(f"{bout}join/", {})
    event = f"tournaments/{admin.call('tournaments/', {'name': 'Bots', 'format': 'swiss'})['id']}/"
    admin.call(f"{event}bots/", {"bot": "novice", "count": 512})

    def download():
        with urllib.request.urlopen(f"{site.url}/cards/jab/print.pdf", timeout=120) as reply:
            return reply.read(4)

    download()
    [web] = spawned_by(site.process.pid)
    [drawing] = spawned_by(web)
    background = children(site.parts["background"].process.pid) if isinstance(site, ProductionSite) else []
    with ThreadPoolExecutor(12) as visitors, paused([drawing, *background]):
        pdfs = [visitors.submit(download) for _ in range(12)]
        admin.call(f"{event}start/", {})
        wait_until(lambda: len(admin.rows("bouts/?status=live")) > 1)

        asked = red.call(bout)["prompt"]
        for player in (red, blue):
            prompt = player.call(bout)["prompt"]
            player.call_once(f"{bout}actions/", {"prompt": prompt["id"], "action": prompt["default"]})
        wait_until(lambda: (red.call(bout)["prompt"] or asked) != asked)

        assert not any(pdf.done() for pdf in pdfs)
        assert len(admin.rows("bouts/?status=live")) <= MOST_UNATTENDED + 1
    assert [pdf.result() for pdf in pdfs] == [b"%PDF"] * 12
