"""Which versions of a deck its history keeps."""

import pytest

from decks.lab import runs
from decks.services import editing, storage
from tests.support.decks import make_deck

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
