"""A bot plays a published deck or a Fighter card, and any Fighter card starts a deck."""

import pytest

from bouts.models import Bout
from decks.models import Deck
from games.trading.cards.people import reference_fighter
from games.trading.decks.ready_made import deck_led_by
from games.trading.decks.rules import assess_cards
from games.trading.enums import Discipline, RuleSet, Tier
from tests.support.bouts import ApiDoor, PageDoor
from tests.support.children import born_ago, guardian_consents
from tests.support.decks import make_deck
from tests.support.registry import carded_fighter


def against_a_bot(user, **request):
    return ApiDoor(user).client.post("/api/v1/bouts/", {"bots": ["novice"], **request}).json()


def bots_cards():
    return Bout.objects.latest("pk").seats.get(bot__gt="").lineup["cards"]


def test_a_bot_plays_a_published_deck_under_that_decks_rules(player, rival):
    deck = make_deck(rival, "judo", fighter="house-bjj", published=True)
    assert against_a_bot(player, bot_deck=deck.pk)["terms"]["rules"] == "mma"
    assert bots_cards() == sorted(deck.card_ids)

    pages = PageDoor(player).client
    assert f'name="bot_deck" value="{deck.pk}"' in pages.get(deck.get_absolute_url()).text
    assert f'value="{deck.pk}" selected' in pages.get(f"/play/new/?bot_deck={deck.pk}").text
    pages.post("/play/new/", {"seat": "closer", "bot_deck": deck.pk, "deck": "mma", "pace": "30"})
    assert (Bout.objects.count(), bots_cards()) == (2, sorted(deck.card_ids))
    assert Bout.objects.latest("pk").by_correspondence


def test_a_starter_is_still_named_by_its_discipline(player):
    assert against_a_bot(player, bot_deck="lethwei")["terms"]["bot_deck"] == "lethwei"
    assert "house-lethwei" in bots_cards()


def test_a_private_missing_or_illegal_deck_and_a_card_that_is_no_fighter_are_refused(player, rival):
    draft = make_deck(rival, fighter="jab", published=True)
    requests = [
        ({"bot_deck": make_deck(rival).pk}, "unknown_deck"),
        ({"bot_deck": 404}, "unknown_deck"),
        ({"bot_deck": draft.pk}, "illegal_deck"),
        ({"bot_fighter": "jab"}, "unknown_card"),
        ({"bot_fighter": "house-judo", "bot_deck": "judo"}, "invalid"),
    ]
    assert [against_a_bot(player, **request)["code"] for request, _ in requests] == [c for _, c in requests]
    assert not Bout.objects.exists()


def test_a_visitor_fights_a_persons_card_with_one_press(client, reviewer):
    card = carded_fighter(reviewer, discipline="wrestling").fighter_card_id
    assert "Fight this fighter" in client.get(f"/cards/{card}/").text
    assert client.post("/play/quick/", {"bot_fighter": card}).status_code == 302
    assert card in bots_cards()
    assert f'<option value="{card}">' in client.get(f"/play/new/?bot_fighter={card}").text


def test_no_bot_is_asked_to_play_a_childs_card(player, reviewer):
    child = carded_fighter(reviewer, birth_date=born_ago(15))
    guardian_consents(reviewer, child)
    page = PageDoor(player).client.get(f"/cards/{child.fighter_card_id}/").text
    assert ("Build a deck" in page, "Fight this fighter" in page) == (True, False)
    assert against_a_bot(player, bot_fighter=child.fighter_card_id)["code"] == "not_for_bots"

    led_by_the_child = make_deck(player, fighter=child.fighter_card_id, published=True)
    assert "Fight against it" not in PageDoor(player).client.get(led_by_the_child.get_absolute_url()).text
    assert against_a_bot(player, bot_deck=led_by_the_child.pk)["code"] == "not_for_bots"


def test_a_fighter_card_starts_a_legal_deck_that_does_not_keep_their_name(player, reviewer):
    card = carded_fighter(reviewer, title="world").fighter_card_id
    assert PageDoor(player).client.post("/decks/new/", {"fighter": card}).url.endswith("/build/")
    assert ApiDoor(player).client.post("/api/v1/decks/", {"fighter": card}).status_code == 201
    assert [(d.name, d.fighter_id, d.legal) for d in Deck.objects.all()] == [
        ("My Boxing deck", card, True)
    ] * 2


@pytest.mark.parametrize("rules", RuleSet)
def test_any_world_champion_has_a_legal_ready_made_deck_under_any_rules(rules):
    for discipline in (Discipline.BOXING, Discipline.MMA, Discipline.BJJ):
        fighter = reference_fighter(discipline, Tier.WORLD_CHAMPION)
        deck = deck_led_by(fighter, rules)
        assert (deck.fighter, assess_cards(deck.cards).legal) == (fighter, True)
