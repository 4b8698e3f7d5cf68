from copy import deepcopy

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from playwright.sync_api import expect

from accounts.models import User
from bouts.models import Bout
from common.web import double_press
from decks.models import Deck
from decks.services import editing
from tests.support import wait_until
from tests.support.forms import form_with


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


def test_a_tap_while_the_first_is_under_way_makes_no_second_deck_but_one_after_going_back_does(
    live_server, visit, player, monkeypatch
):
    presses, create, digest = [], editing.create_deck, double_press._form_digest

    def slowly(*args):
        wait_until(lambda: len(presses) >= 2)
        return create(*args)

    page = visit(live_server.url, "player")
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
