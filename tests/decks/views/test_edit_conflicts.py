"""No work is lost when one deck is edited in two tabs."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from decks.models import Deck
from decks.services import editing
from tests.support.forms import form_with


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
