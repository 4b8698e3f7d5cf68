"""The games' text follows the reader's language, and what they store does not."""

import json
from dataclasses import asdict

import pytest

from games import transcript
from games.dice import Dice
from games.hosted import GAMES
from games.replay import Replay, Step, StepKind
from games.trading.cards.catalogue import catalogue
from games.trading.decks.lists import format_list, parse_list
from games.trading.decks.rules import assess_cards
from games.trading.decks.starters import starter_deck
from games.trading.enums import Discipline
from games.trading.text.card_text import card_text, type_line
from tests.support.pseudo_language import outside_brackets, pseudo_language


def play(key):
    """Return a bout of random choices, and all that a site would store of it, as text."""
    game, dice = GAMES[key], Dice("languages")
    setup = game.standard_setup(2, "languages")
    replay, stored = Replay(game, setup, "languages"), []
    while waiting := replay.state.waiting():
        prompt, view = replay.state.prompt(waiting[0]), replay.state.view(waiting[0])
        stored.append(json.dumps([asdict(prompt), view]))
        action = game.bots["random"](view, prompt, (), dice)
        replay.play(Step(waiting[0], StepKind.CHOICE, prompt.id, action))
    export = transcript.write(key, "languages", setup, replay.steps, replay.events, replay.state.outcome())
    return replay, [*stored, json.dumps(export)]


@pytest.mark.parametrize("key", GAMES)
def test_a_bout_stores_the_same_in_every_language(key):
    with pseudo_language():
        _, stored = play(key)

    assert "\\u27e6" not in "".join(stored)
    assert stored == play(key)[1]


@pytest.mark.parametrize("key", GAMES)
def test_commentary_and_the_judges_reasons_are_translated(key):
    replay, _ = play(key)
    with pseudo_language():
        lines = [line for event in replay.events if (line := GAMES[key].describe(event, ["A", "B"]))]
        lines += map(GAMES[key].describe_score, replay.state.outcome().scorecards)

    assert len(lines) > 10
    assert outside_brackets(" ".join(lines)) == []


def test_every_cards_text_is_translated():
    with pseudo_language():
        lines = [line for card in catalogue().values() for line in (type_line(card), *card_text(card))]

    assert outside_brackets(" ".join(lines)) == []


def test_a_deck_list_is_written_in_english_and_read_in_either_language():
    entries = assess_cards(starter_deck(Discipline.BOXING).cards).entries
    english = format_list(entries)

    with pseudo_language():
        assert format_list(entries) == english
        assert parse_list(english).assess().legal
        assert [each.card.id for each in parse_list("2 ⟦Jab⟧\n1 Cross").entries] == ["jab", "cross"]
