"""What the table tells of an exchange: who did what, where they aimed, and what went into each roll."""

import re
from dataclasses import replace
from types import SimpleNamespace

import pytest
from selectolax.lexbor import LexborHTMLParser

from bouts.games.trading import bout_cards
from bouts.games.trading.in_force import InForce
from bouts.games.trading.roll_sources import RollSources
from bouts.live import advancing
from bouts.services import play
from games.dice import Dice
from games.hosted import GAMES
from games.trading.cards.signatures import SIGNATURES
from games.trading.decks.starters import starter_deck
from games.trading.engine.setup import build_setup
from games.trading.enums import Discipline, RuleSet
from registry.services.profiles import withdraw_consent
from tests.support.bouts import play_out, start_bout
from tests.support.decks import make_deck
from tests.support.registry import carded_fighter
from tests.support.streams import html_in


def exchange(bout, prompt, *choices):
    for seat, choice in zip(bout.seats.all(), choices, strict=True):
        play.choose(seat.user, bout.pk, prompt, choice)
    advancing.advance(bout.pk)


def page_of(client, bout):
    return LexborHTMLParser(client.get(bout.get_absolute_url()).text)


def words(node):
    return " ".join(node.text().split())


JAB_HIGH = {"attack": "basic-strike", "defence": "basic-guard-high"}
ONLY_LOW = {"defence": "basic-guard-low"}


def test_commentary_names_a_fighter_for_as_long_as_they_consent(client, player, rival, reviewer):
    mara = carded_fighter(reviewer, "Mara Quill", owner=player)
    bout = start_bout(player, rival, deck=make_deck(player, fighter=mara.fighter_card_id).pk)
    exchange(bout, "r1-e1", JAB_HIGH, ONLY_LOW)
    play.concede(rival, bout.pk)
    play_out(bout)

    result, *_, blow, _order, _round, opening = map(words, page_of(client, bout).css("#log p"))
    assert "Mara Quill, played by player" in opening
    assert "Mara Quill" in blow
    assert "player wins" in result
    assert "Mara" not in str([event.data for event in bout.events.all()])

    withdraw_consent(player, mara)
    for path in ("", "explain/r1-e1/", "replay/?step=2"):
        assert "Mara" not in client.get(f"/bouts/{bout.pk}/{path}").text


def test_two_copies_of_one_fighter_go_by_their_players_names(client, player, rival):
    bout = start_bout(player, rival, deck="boxing")
    exchange(bout, "r1-e1", JAB_HIGH, ONLY_LOW)

    assert "rival holds back, and player comes forward." in words(page_of(client, bout).css_first(".call"))


def test_a_player_sees_where_the_opponent_has_aimed_and_a_spectator_where_both_have(client, player, rival):
    bout = start_bout(player, rival)
    exchange(bout, "r1-e1", ONLY_LOW, JAB_HIGH)
    exchange(bout, "r1-e2", JAB_HIGH, ONLY_LOW)
    assert len(page_of(client, bout).css(".strip")) == 2
    client.force_login(player)

    [strip] = page_of(client, bout).css(".strip")

    assert [[mark.attributes["class"] for mark in cell.css("i")] for cell in strip.css(".habit")] == [
        ["guarded at-head", "attacked at-body"],
        ["guarded at-legs", "guarded at-grappling"],
        *[[]] * 7,
    ]
    assert words(strip.css_first(".habit")) == "Round 1, exchange 1: attack body; guard head."


def test_a_roll_is_drawn_in_the_band_of_its_grade(client, player, rival):
    bout = start_bout(player, rival)
    for number, guard in enumerate(("high", "middle", "middle"), 1):
        exchange(bout, f"r1-e{number}", *[{"attack": "basic-strike", "defence": f"basic-guard-{guard}"}] * 2)
        attacks = {event.data["seat"]: event.data for event in bout.events.filter(kind="attack")}
        for seat, drawn in enumerate(page_of(client, bout).css(".blow .roll")):
            roll, partial, clean = map(int, re.findall(r"--\w+: (\d+)", drawn.html))
            band = "clean" if roll > clean else "partial" if roll > partial else "miss"
            assert (roll, band) == (attacks[seat]["roll"], attacks[seat]["grade"])
        assert seat == 1


@pytest.mark.parametrize("version", [1, 2])
def test_every_modifier_of_every_roll_has_a_named_source(monkeypatch, version):
    game, sources = GAMES["trading"], set()
    for number, discipline in enumerate(Discipline):
        seed, decks = (
            f"sources-{number}",
            [starter_deck(each, version) for each in (discipline, Discipline.MMA)],
        )
        if version > 1:
            decks = [
                each.with_fighter(replace(each.fighter, signature=SIGNATURES["comeback"])) for each in decks
            ]
        setup = build_setup(decks, rules=RuleSet.MMA, seed=seed, version=version)
        state, events = game.start(setup, seed)
        while not state.outcome():
            seat = state.waiting()[0]
            dice = Dice(seed, len(events), seat)
            events += state.apply(
                seat, game.bots["random"](state.view(seat), state.prompt(seat), events, dice)
            )
        monkeypatch.setattr(bout_cards, "stored_setup", lambda *key, setup=setup: setup)
        cards = bout_cards.BoutCards(SimpleNamespace(pk=0, invite=f"{seed}-{version}"))

        for attack in (event.data for event in events if event.kind == "attack"):
            terms = RollSources(attack, events, cards, InForce(state.view(None), cards)).terms()
            assert attack["roll"] + sum(term.amount for term in terms) == attack["total"]
            sources |= {term.source for term in terms}

    assert "Other effects" not in sources
    assert "No guard was left to get through" not in sources or version == 1
    assert {"Pad Work", "Film Study", "Hit first by a faster fighter"} <= sources


@pytest.mark.parametrize("moment", ["r1-e2", "r1-corner", "x"])
def test_an_exchange_that_has_not_been_played_has_no_explanation(client, player, rival, moment):
    bout = start_bout(player, rival)
    exchange(bout, "r1-e1", JAB_HIGH, ONLY_LOW)
    play.choose(player, bout.pk, "r1-e2", JAB_HIGH)

    assert client.get(f"/bouts/{bout.pk}/explain/{moment}/").status_code == 404


@pytest.mark.parametrize(("loser", "verdict"), [("player", "Novice bot wins"), (None, "You win")])
def test_a_pushed_result_says_you_win_only_to_the_winner(client, player, rival, loser, verdict):
    bout = start_bout(player, bots=["novice"]) if loser else start_bout(player, rival)
    play.concede(player if loser else rival, bout.pk)
    play_out(bout)
    client.force_login(player)

    pushed = LexborHTMLParser(html_in(client.get(f"/bouts/{bout.pk}/stream/")))

    assert words(pushed.css_first(".verdict h2")) == verdict
