"""How often people play a card or a published deck, and win with it."""

import pytest

from bouts import tasks
from bouts.games.trading.usage import counts
from bouts.models import Bout
from bouts.services import event_bouts, play
from decks.services.editing import update_deck
from tests.support.bouts import beat, play_first_round, play_out, start_bout
from tests.support.decks import make_deck

NOTHING = {"sample": 0, "played": 0, "wins": 0, "draws": 0, "losses": 0, "play_rate": None, "win_rate": None}


@pytest.fixture
def deck(player):
    return make_deck(player, "judo", published=True)


@pytest.fixture
def counted(api, deck):
    """Count, and return the figures of the deck and of its Fighter, whom no striker's starter has."""

    def count():
        counts.recount()
        paths = f"decks/{deck.pk}", f"cards/{deck.fighter_id}"
        return [api().get(f"/api/v1/{path}/usage/").json() for path in paths]

    return count


def test_a_deck_and_its_cards_count_each_bout_once_with_the_size_of_the_sample(player, rival, deck, counted):
    beat(player, rival, deck=deck.pk, rules="boxing")
    beat(player, rival, deck=deck.pk, rules="boxing")
    lost = play_first_round(start_bout(rival, player, deck=deck.pk, rules="boxing"))
    play.concede(rival, lost.pk)
    play_out(lost)
    drawn = beat(player, rival, deck=deck.pk, rules="boxing")
    Bout.objects.filter(pk=drawn.pk).update(ranking=[[0, 1]])

    figures = {"played": 4, "wins": 2, "draws": 1, "losses": 1, "win_rate": 0.625}
    assert counted() == counted() == [figures | {"sample": 8, "play_rate": 0.5}] * 2


def test_a_private_deck_adds_to_no_figure_even_with_a_published_list(player, rival, counted, api):
    private = make_deck(player, "judo", name="Secret")
    beat(player, rival, deck=private.pk, rules="boxing")

    assert counted() == [NOTHING | {"sample": 1, "play_rate": 0}] * 2
    assert api(player).get(f"/api/v1/decks/{private.pk}/usage/").json()["code"] == "not_published"
    assert api(rival).get(f"/api/v1/decks/{private.pk}/usage/").json()["code"] == "not_found"


def test_an_events_decks_count_only_once_it_shows_its_lists(player, rival, deck, counted):
    bouts = Bout.objects.filter(pk=beat(player, rival, deck=deck.pk, rules="boxing").pk)
    bouts.update(sealed=True)
    assert counted() == [NOTHING] * 2

    event_bouts.unseal(bouts)

    assert [each["wins"] for each in counted()] == [1, 1]


def test_bots_early_concessions_live_bouts_and_older_rules_are_left_out(player, rival, deck, counted):
    play_out(start_bout(player, bots=["random"], deck=deck.pk))
    left = start_bout(player, rival, deck=deck.pk)
    play.concede(rival, left.pk)
    play_out(left)
    Bout.objects.filter(pk=beat(player, rival, deck=deck.pk).pk).update(rules_version=1)
    start_bout(player, rival, deck=deck.pk)

    assert counted() == [NOTHING] * 2


def test_only_the_latest_bouts_count_and_a_changed_list_starts_again(
    player, rival, deck, counted, monkeypatch
):
    monkeypatch.setattr(counts, "LATEST_BOUTS", 1)
    for _ in range(2):
        beat(player, rival, deck=deck.pk, rules="boxing")
    assert [each["played"] for each in counted()] == [1, 1]

    update_deck(player, deck.pk, card_ids=[deck.fighter_id, "jab"])

    assert [each["played"] for each in counted()] == [0, 1]


def test_the_pages_give_a_win_rate_only_with_enough_bouts(worker, player, rival, deck, client, monkeypatch):
    def pages():
        return [client.get(path).text for path in (f"/decks/{deck.pk}/", f"/cards/{deck.fighter_id}/")]

    assert all("against another person lately" in page for page in pages())
    beat(player, rival, deck=deck.pk, rules="boxing")
    tasks.count_usage.delay()
    worker.settle()

    assert all("1 of the 2 public decks" in page and "Win rate" not in page for page in pages())
    monkeypatch.setattr(counts, "ENOUGH_FOR_A_RATE", 1)
    assert all("<dd>100%</dd>" in page for page in pages())
