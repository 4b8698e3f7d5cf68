import selectors
import threading
from contextlib import ExitStack
from copy import deepcopy
from types import SimpleNamespace
from urllib.parse import urlencode, urlsplit

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from playwright.sync_api import expect

from accounts.models import User
from bouts.models import Bout
from common.front import pool
from common.web import double_press
from decks.models import Deck
from decks.services import editing
from tests.support import wait_until
from tests.support.forms import form_with
from tests.support.raw_http import Connection, ask


@pytest.fixture
def browser_of(db):
    def open_browser(user=None):
        client = Client(enforce_csrf_checks=True)
        if user:
            client.force_login(user)
        return client

    return open_browser


@pytest.mark.parametrize("cookies_arrived", [False, True])
def test_two_presses_of_fight_now_give_a_visitor_one_account_and_one_bout(browser_of, cookies_arrived):
    visitor = browser_of()
    form = form_with(visitor.get("/"), "csrfmiddlewaretoken")
    before = deepcopy(visitor.cookies)

    first = visitor.post("/play/quick/", form)
    if not cookies_arrived:
        visitor.cookies = before
    second = visitor.post("/play/quick/", form)

    assert (first.url, second.url) == (Bout.objects.get().get_absolute_url(),) * 2
    assert visitor.get(second.url).context["user"] == User.objects.get()


def test_another_browser_that_sends_the_same_form_is_not_given_the_first_ones_login(browser_of):
    visitor, other = browser_of(), browser_of()
    form = form_with(visitor.get("/"), "csrfmiddlewaretoken")
    visitor.post("/play/quick/", form)

    reply = other.post("/play/quick/", form)

    assert (reply.status_code, "sessionid" in reply.cookies) == (403, False)


def test_a_second_press_is_shown_the_same_success_message(browser_of, player):
    owner, deck = browser_of(player), editing.create_deck(player, "Draft", [])
    form = form_with(owner.get("/decks/"), "csrfmiddlewaretoken")

    pages = [owner.post(f"/decks/{deck.pk}/delete/", form, follow=True) for _ in range(2)]

    assert ["The deck is deleted." in page.text for page in pages] == [True, True]


def test_another_button_another_file_or_a_fresh_page_is_a_new_request(browser_of, player):
    owner = browser_of(player)
    form = form_with(owner.get("/decks/"), "csrfmiddlewaretoken")

    for starter in ("judo", "boxing", "judo"):
        owner.post("/decks/new/", form | {"starter": starter})
    for text in (b"1 Jab", b"2 Jab", b"1 Jab"):
        owner.post("/decks/import/", form | {"file": SimpleUploadedFile("deck.txt", text)})
    owner.post("/decks/new/", form_with(owner.get("/decks/"), "csrfmiddlewaretoken") | {"starter": "judo"})

    assert Deck.objects.count() == 5


def test_a_press_that_was_refused_can_be_tried_again(browser_of, player, monkeypatch):
    owner = browser_of(player)
    form = form_with(owner.get("/decks/"), "csrfmiddlewaretoken")
    with monkeypatch.context() as limit:
        limit.setattr(editing, "MOST_DECKS", 0)
        assert owner.post("/decks/new/", form).status_code == 409

    assert owner.post("/decks/new/", form).status_code == 302


def test_a_press_that_outwaits_the_first_says_that_it_is_still_under_way(browser_of, player, monkeypatch):
    owner, replies = browser_of(player), []
    form = form_with(owner.get("/decks/"), "csrfmiddlewaretoken")
    create = editing.create_deck

    def press_meanwhile(*args):
        replies.append(owner.post("/decks/new/", form))
        return create(*args)

    monkeypatch.setattr(double_press, "WAIT_SECONDS", 0)
    monkeypatch.setattr(editing, "create_deck", press_meanwhile)
    owner.post("/decks/new/", form)

    assert (replies[0].status_code, "still being dealt with" in replies[0].text) == (409, True)
    assert Deck.objects.count() == 1


@pytest.fixture
def slow_decks(monkeypatch):
    """Makes creating a deck wait for `finish`, and counts the presses that arrive."""
    state = SimpleNamespace(finish=threading.Event(), presses=[])
    create, digest = editing.create_deck, double_press._form_digest
    monkeypatch.setattr(editing, "create_deck", lambda *args: state.finish.wait(60) and create(*args))
    monkeypatch.setattr(double_press, "_form_digest", lambda sent: state.presses.append(1) or digest(sent))
    yield state
    state.finish.set()


def press_many_times(server, owner, stack, times):
    form = urlencode(form_with(owner.get("/decks/"), "csrfmiddlewaretoken"), doseq=True).encode()
    headers = {
        "cookie": "; ".join(f"{name}={cookie.value}" for name, cookie in owner.cookies.items()),
        "content_type": "application/x-www-form-urlencoded",
        "content_length": len(form),
    }
    connections = [stack.enter_context(Connection(server)) for _ in range(times)]
    return [connection.start("POST /decks/new/", form, **headers) for connection in connections]


def test_presses_that_wait_for_the_first_hold_no_thread(front_server, browser_of, player, slow_decks):
    with ExitStack() as stack:
        presses = press_many_times(front_server, browser_of(player), stack, 2 * pool.THREADS)
        wait_until(lambda: len(slow_decks.presses) == len(presses), seconds=double_press.WAIT_SECONDS / 2)
        assert ask(front_server, "GET /healthz").status == 200
        slow_decks.finish.set()

        places = {press.reply().headers["Location"] for press in presses}

    assert len(places) == Deck.objects.count() == 1
    assert None not in places


@pytest.mark.parametrize(
    ("server", "seconds", "turned_away"), [("front_server", 0.1, 3), ("live_server", 60, 2)]
)
def test_a_wait_ends_in_time_and_under_plain_wsgi_only_one_thread_waits(
    request, transactional_db, browser_of, player, slow_decks, monkeypatch, server, seconds, turned_away
):
    monkeypatch.setattr(double_press, "WAIT_SECONDS", seconds)
    with ExitStack() as stack:
        presses = press_many_times(
            urlsplit(request.getfixturevalue(server).url), browser_of(player), stack, 4
        )
        with selectors.DefaultSelector() as answered:
            for press in presses:
                answered.register(press.socket, selectors.EVENT_READ)
            wait_until(lambda: len(answered.select(0)) == turned_away, seconds=30)
        slow_decks.finish.set()

        statuses = sorted(press.reply().status for press in presses)

    assert statuses == [302] * (4 - turned_away) + [409] * turned_away


def test_a_tap_while_the_first_is_under_way_makes_no_second_deck_but_one_after_going_back_does(
    front_server, visit, player, monkeypatch
):
    presses, create, digest = [], editing.create_deck, double_press._form_digest

    def slowly(*args):
        wait_until(lambda: len(presses) >= 2)
        return create(*args)

    page = visit(front_server.url, "player")
    page.goto("/decks/")
    monkeypatch.setattr(editing, "create_deck", slowly)
    monkeypatch.setattr(double_press, "_form_digest", lambda request: presses.append(1) or digest(request))
    # Playwright's own commands would wait for the first press's page, so the page presses again by itself.
    page.get_by_role("button", name="New deck").evaluate(
        """(button) => {
            const press = (pause) => (button.click(), setTimeout(press, pause, 2 * pause));
            setTimeout(press, 0, 300);
        }"""
    )
    expect(page.get_by_label("Deck name")).to_be_visible()
    assert Deck.objects.count() == 1

    page.go_back()
    page.get_by_role("button", name="New deck").click()
    expect(page.get_by_label("Deck name")).to_be_visible()
    assert Deck.objects.count() == 2
