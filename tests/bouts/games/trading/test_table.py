"""What the table shows of openings, Gear, Events and signatures, and which bots may sit at it."""

from dataclasses import replace

import pytest

from bouts.games.trading import adapter, event_decks
from bouts.live import advancing
from bouts.services import play
from common.errors import Refused
from games.trading.cards import card_to_json
from games.trading.cards.catalogue import catalogue
from games.trading.cards.people import corner_card
from games.trading.cards.signatures import SIGNATURES
from games.trading.decks.deck import Deck
from games.trading.engine.setup import build_setup
from games.trading.enums import CrewRole, RuleSet, Tier
from games.trading.text.influences import Blow, bites, influences_on
from tests.support.bouts import play_first_round, play_out, prompt_of, start_bout


def cards(*ids):
    return [catalogue()[id] for id in ids]


@pytest.fixture
def staged(monkeypatch, player, rival, client):
    """Start a bout of this version, in which both hold only Lead Hooks, before a Roaring Crowd."""

    def start(version):
        known = catalogue(version)
        fighter = replace(known["house-boxing"], signature=SIGNATURES["fast_starter"])
        deck = Deck((fighter, known["boxing-boots"], known["old-school-coach"], *[known["lead-hook"]] * 30))
        setup = build_setup([deck] * 2, rules=RuleSet.BOXING, seed="staged", version=version)
        setup["events"][1] = card_to_json(known["roaring-crowd"], version)
        monkeypatch.setattr(adapter, "build_setup", lambda *args, **terms: setup)
        bout = start_bout(player, rival, deck="boxing")
        advancing.advance(bout.pk)
        for user in (player, rival):
            play.choose(user, bout.pk, prompt_of(bout, user)["id"], {"attack": "lead-hook"})
        advancing.advance(bout.pk)
        client.force_login(player)
        return bout

    return start


def test_the_table_shows_openings_and_what_gear_events_and_signatures_do(staged, client):
    bout = staged(2)
    page = client.get(f"/bouts/{bout.pk}/").text
    assert page.count('<b class="opening">head open</b>') == 2
    assert "Into their opening" in page
    assert "Heavy strikes left your head and their head open" in page
    assert "Tonight: +4 damage, +8 accuracy." in page
    assert "<b>Fast Starter</b> +1 damage this round." in page
    explanation = client.get(f"/bouts/{bout.pk}/explain/r1-e1/").text
    assert "Boxing Boots: +8 accuracy" in explanation
    assert "Roaring Crowd: +4 damage" in explanation

    play_first_round(bout)
    page = client.get(f"/bouts/{bout.pk}/").text
    assert "Costs 4 Gas next round." in page
    assert "A Corner card costs Gas" in page


def test_a_version_1_bout_shows_none_of_that_and_its_corner_is_free(staged, client):
    bout = staged(1)
    page = client.get(f"/bouts/{bout.pk}/").text
    for words in ('class="opening"', "Tonight:", "Fast Starter", "Leaves your"):
        assert words not in page
    assert "Lead Hook" in client.get(f"/bouts/{bout.pk}/explain/r1-e1/").text
    play_first_round(bout)
    page = client.get(f"/bouts/{bout.pk}/").text
    assert "Corner cards are free to use" in page
    assert "Gas next round" not in page


@pytest.mark.parametrize(
    ("blow", "named"),
    [
        ({}, ["Let-Them-Fight Referee", "Ankle Supports", "Shin Guards"]),
        ({"clean": False}, ["Ankle Supports", "Shin Guards"]),
        ({"clean": False, "into_opening": True}, ["Sold-Out Arena", "Ankle Supports", "Shin Guards"]),
        ({"clean": False, "landed": False, "guarded": True}, ["Ankle Supports", "Hushed Hall"]),
    ],
)
def test_a_card_is_named_only_when_it_had_a_say_in_the_blow(blow, named):
    events = cards("sold-out-arena", "hushed-hall", "let-them-fight-referee", "headhunters-panel")
    brought = [cards("ankle-supports"), cards("shin-guards")]
    red, blue = (influences_on(seat, brought, events, RuleSet.STRIKING) for seat in (0, 1))
    assert [each.name for each in bites(Blow(catalogue()["low-kick"], **blow), red, blue)] == named


def test_gloves_are_not_named_where_they_do_nothing():
    assert influences_on(0, [cards("8-oz-gloves"), []], [], RuleSet.LETHWEI) == []


def test_a_character_is_offered_with_its_habit_and_plays_a_bout(client, player):
    client.force_login(player)
    assert "Aims high and guards high." in client.get("/play/new/").text
    assert "Headhunter" not in client.get("/play/new/?game=fisto").text
    assert play_out(start_bout(player, bots=["headhunter"])).status == "finished"


def test_a_game_refuses_a_bot_that_it_does_not_have(player):
    with pytest.raises(Refused, match="Super Fisto has no master bot"):
        start_bout(player, game="fisto", bots=["master"])


@pytest.mark.parametrize(("entered", "played", "gas"), [(1, 2, 4), (2, 1, 0)])
def test_crew_entered_in_an_event_across_an_upgrade_work_as_the_bouts_version_has_them(entered, played, gas):
    crew = corner_card("crew-1", "", Tier.ELITE, CrewRole.CUTMAN, entered)
    lineup = {"cards": ["crew-1"], "frozen": {"crew-1": card_to_json(crew, entered)}, "version": entered}
    [thawed] = event_decks.thaw(lineup, played).cards
    assert (thawed.gas, thawed.effects[1].amount) == (gas, 12 if gas else 3)
