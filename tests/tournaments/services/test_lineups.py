"""Entering a line-up, and who may see it."""

import re

from bouts.models import Bout
from decks.services.editing import create_deck, delete_deck, starter_ids
from games.trading.decks.rules import FIGHT_CARDS, STANDARD
from games.trading.enums import Discipline
from registry.cards.playable import playable_cards
from tests.support.decks import fight_cards_costing, make_deck
from tests.support.news import told
from tests.support.registry import carded_fighter, verified_bouts
from tournaments.services import online


def first_deck(event):
    online.advance(event.id)
    setup = Bout.objects.get().setup
    return {line["card"]["id"]: line for line in setup["decks"][0]}, setup["revisions"]


def test_the_entered_list_is_played_whatever_becomes_of_the_deck(desk, player, rival):
    event = desk(accounts=[player, rival], mode="online", start=False)
    deck = make_deck(player, "judo")
    event.do("join", player, deck=deck.pk)
    delete_deck(player, deck.pk)
    event.do("start")

    assert event.post("join", player, deck="boxing").json()["code"] == "lineup_final"
    lines, _ = first_deck(event)
    assert sorted(id for id in lines for _ in range(lines[id]["count"])) == sorted(
        starter_ids(Discipline.JUDO)
    )


def test_an_upgrade_leaves_the_event_its_old_card_and_flags_the_saved_deck(
    desk, player, rival, reviewer, worker
):
    fighter = carded_fighter(reviewer, wins=3)
    id = fighter.fighter_card_id
    old = playable_cards([id])[id]
    rest = fight_cards_costing(STANDARD.purse - old.purse)
    deck = create_deck(player, "Full purse", [id, *(card.id for card in rest[:FIGHT_CARDS])])
    event = desk(accounts=[player, rival], mode="online", start=False)
    event.do("join", player, deck=deck.pk)
    revision = event.entry("player").lineup["revisions"][id]

    verified_bouts(reviewer, fighter, wins=30)
    worker.settle()
    event.do("start")
    worker.settle()

    lines, revisions = first_deck(event)
    assert playable_cards([id])[id].purse > old.purse
    assert (lines[id]["card"]["tier"], lines[id]["card"]["stats"]) == (old.tier, old.stats._asdict())
    assert revisions[id] == revision
    deck.refresh_from_db()
    assert not deck.legal
    assert told(player, "no longer legal")


def test_a_deck_is_checked_against_the_purse_the_tier_cap_and_the_rule_set(desk, player, reviewer):
    veteran = carded_fighter(reviewer, wins=30)
    capped, poor = (
        desk(start=False, top_tier="contender", purse=99),
        desk(start=False, purse=20, mode="online"),
    )

    deck = make_deck(player, fighter=veteran.fighter_card_id)
    assert "the cap is Contender" in capped.post("join", player, deck=deck.pk).json()["detail"]
    assert poor.post("join", player, deck="boxing").json()["code"] == "illegal_deck"
    assert poor.post("bots", bot="random").json()["code"] == "no_default_lineup"
    assert not player.entries.exists()
    [warning] = desk(start=False, rules="boxing").do("join", player, deck="judo")["warnings"]
    assert "Boxing rules ban" in warning


def test_the_entered_deck_is_named_and_chosen_and_only_its_owner_and_the_organisers_see_the_name(
    desk, api, player
):
    event = desk(start=False)
    decks = [
        create_deck(player, name, starter_ids(Discipline.BOXING)) for name in ("Slow Burn", "Quick Step")
    ]

    for choice, name in [*((deck.pk, deck.name) for deck in decks), ("judo", "Judo starter")]:
        page = event.press("join", player, deck=choice)

        assert [str(message) for message in page.context["messages"]] == [f"You have entered “{name}”."]
        assert f"<b>{name}</b>" in event.page(user=player).text
        assert re.findall(r'<option value="(\w+)" selected', page.text) == [str(choice)]
    route = f"{event.path}entries/{event.entry('player').pk}/"
    assert [who.get(route).json()["lineup_name"] for who in (event.client, api())] == ["Judo starter", None]
