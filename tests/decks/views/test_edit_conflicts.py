"""Two tabs on one deck, and the versions that its history keeps."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from decks.lab import runs
from decks.models import Deck
from decks.services import editing, storage
from tests.support.decks import make_deck
from tests.support.forms import form_with


@pytest.fixture
def pages(client, player):
    client.force_login(player)
    return client


@pytest.fixture
def deck(player):
    return editing.create_deck(player, "Draft", ["jab"])


def set_jabs(deck, count):
    return editing.change_cards(deck.owner, deck.pk, [editing.Change("jab", count)])


def test_a_typo_does_not_hide_that_the_cards_were_changed_elsewhere(pages, deck):
    address = f"/decks/{deck.pk}/text/"
    form = form_with(pages.get(address), "text")
    set_jabs(deck, 2)

    page = pages.post(address, form | {"text": "3 Pad Wrok"})

    assert (page.status_code, deck.counts) == (409, {"jab": 2})
    assert ("changed elsewhere" in page.text, "2 Jab" in page.text) == (True, True)


def test_a_change_made_elsewhere_while_a_typo_is_being_mended_is_noticed(pages, deck):
    address = f"/decks/{deck.pk}/text/"
    with_typo = pages.post(address, form_with(pages.get(address), "text") | {"text": "3 Pad Wrok"})
    set_jabs(deck, 2)

    page = pages.post(address, form_with(with_typo, "text") | {"text": "3 Pad Work"})
    assert (page.status_code, deck.counts) == (409, {"jab": 2})
    assert form_with(page, "text")["text"] == ["3 Pad Work"]

    pages.post(address, form_with(page, "text"))
    assert deck.counts == {"pad-work": 3}


def test_a_file_does_not_replace_cards_that_were_changed_elsewhere(pages, deck):
    address = f"/decks/{deck.pk}/text/"
    form = form_with(pages.get(address), "text")
    set_jabs(deck, 2)

    page = pages.post(address, form | {"file": SimpleUploadedFile("deck.txt", b"3 Pad Work")})

    assert (page.status_code, deck.counts, form_with(page, "text")["text"]) == (
        409,
        {"jab": 2},
        ["3 Pad Work"],
    )


def test_saving_the_text_keeps_a_name_that_was_given_elsewhere(pages, player, deck):
    address = f"/decks/{deck.pk}/text/"
    form = form_with(pages.get(address), "text")
    editing.update_deck(player, deck.pk, name="Southpaw")

    pages.post(address, form | {"text": form["text"][0] + "2 Pad Work"})

    assert (Deck.objects.get().name, deck.counts) == ("Southpaw", {"jab": 1, "pad-work": 2})


def test_the_builder_does_not_overwrite_a_name_that_it_has_not_shown(pages, player, deck):
    editing.update_deck(player, deck.pk, name="Southpaw")

    reply = pages.post(f"/decks/{deck.pk}/build/name/", {"name": "Orthodox", "was": "Draft"})

    assert (reply.status_code, reply.json()["state"]["name"]) == (409, "Southpaw")


USES = {
    "lab": lambda api, deck: runs.start_run(deck.owner, deck.pk),
    "published": lambda api, deck: editing.update_deck(deck.owner, deck.pk, published=True),
    "bout": lambda api, deck: api.post("/api/v1/bouts/", {"deck": deck.pk, "bots": ["novice"]}),
    "event": lambda api, deck: api.post(f"/api/v1/tournaments/{open_event(api)}/join/", {"deck": deck.pk}),
}


def open_event(api):
    return api.post("/api/v1/tournaments/", {"name": "Cup"}).json()["id"]


@pytest.mark.parametrize("use", USES)
def test_a_version_that_was_used_outlasts_the_next_edits_and_can_be_restored(api, player, monkeypatch, use):
    monkeypatch.setattr(storage, "VERSIONS_KEPT", 2)
    deck = make_deck(player)
    card, *others = (id for id, count in deck.counts.items() if count > 1)
    for count in (0, deck.counts[card]):
        deck = editing.change_cards(player, deck.pk, [editing.Change(card, count)])
    used, counts = deck.version, deck.counts
    USES[use](api(player), deck)

    editing.change_cards(player, deck.pk, [editing.Change(card, 0)])
    for other in others[:3]:
        editing.update_deck(player, deck.pk, card_ids=[other])
    restored = api(player).post(f"/api/v1/decks/{deck.pk}/versions/{used}/restore/")

    assert (restored.status_code, deck.counts) == (200, counts)
    history = api(player).get(f"/api/v1/decks/{deck.pk}/versions/").json()["results"]
    assert [(each["number"], each["used_for"]) for each in history[2:]] == [(used, use)]
