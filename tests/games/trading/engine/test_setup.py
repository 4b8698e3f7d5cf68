"""What a bout's setup freezes, and that it always starts the same bout."""

import json
import pickle
from collections import Counter
from dataclasses import replace

import pytest

from games.dice import Dice
from games.hosted import GAMES
from games.simulation import play
from games.trading.balance.matchup import DeckMatchup
from games.trading.cards import card_from_json
from games.trading.cards.people import TEMPLATES, corner_card, fighter_card
from games.trading.decks.deck import Deck
from games.trading.decks.starters import starter_deck
from games.trading.engine.setup import build_setup, venues
from games.trading.enums import CrewRole, Discipline, EventKind, RuleSet, Tier
from tests.games.playthrough import as_json

GAME = GAMES["trading"]
BOXING, JUDO = starter_deck(Discipline.BOXING), starter_deck(Discipline.JUDO)


def test_people_are_frozen_by_id_and_never_by_name():
    fighter = fighter_card(
        "fighter-12", "Zelda Quill", Tier.ELITE, [Discipline.JUDO], TEMPLATES[Discipline.JUDO]
    )
    crew = corner_card("crew-7", "Yorick Quill", Tier.ELITE, CrewRole.HEAD_TRAINER)
    setup = build_setup([Deck((fighter, crew, *JUDO.fight_cards)), BOXING], seed="s")
    state, events = GAME.start(setup, "s")
    played = play(GAME, (state, events), ["novice", "novice"], "s")
    assert "Quill" not in json.dumps([setup, state.view(0), as_json(played.events)])
    assert card_from_json(state.view(None)["seats"][0]["fighter"]) == replace(fighter, name="")


@pytest.mark.parametrize("rules", RuleSet)
def test_a_bout_has_a_venue_of_its_rules_and_one_of_each_other_event(rules):
    drawn = [build_setup([BOXING, JUDO], rules=rules, seed=str(seed))["events"] for seed in range(12)]
    assert all([card["kind"] for card in events] == list(EventKind) for events in drawn)
    assert {events[0]["id"] for events in drawn} == {venue.id for venue in venues(rules)}


def test_the_venue_sets_the_rules_and_otherwise_the_red_deck_does():
    venue = venues(RuleSet.LETHWEI)[0].id
    setup = build_setup([BOXING, JUDO], venue=venue, seed="s")
    assert (setup["rules"], setup["events"][0]["id"]) == ("lethwei", venue)
    assert build_setup([JUDO, BOXING], seed="s")["rules"] == "mma"
    with pytest.raises(ValueError, match="with Boxing rules"):
        build_setup([BOXING, JUDO], rules=RuleSet.BOXING, venue=venue, seed="s")


def test_a_setup_keeps_its_decks_whatever_order_they_were_listed_in():
    setup = build_setup([BOXING, JUDO], seed="s")
    assert build_setup([Deck(BOXING.cards[::-1]), JUDO], seed="s") == setup
    assert {card_from_json(line["card"]): line["count"] for line in setup["decks"][1]} == Counter(JUDO.cards)


def test_an_unknown_rules_version_is_refused():
    with pytest.raises(ValueError, match="rules version 99"):
        GAME.start({**build_setup([BOXING, JUDO], seed="s"), "version": 99}, "s")


def test_a_simulated_bout_is_the_bout_that_the_site_would_play():
    matchup = pickle.loads(pickle.dumps(DeckMatchup((BOXING, JUDO), RuleSet.MMA)))
    for seed in "abc":
        hosted = GAME.start(build_setup([BOXING, JUDO], rules=RuleSet.MMA, seed=seed), seed)
        assert as_json(play(GAME, hosted, matchup.bots, seed).events) == as_json(matchup.play(seed).events)


def test_what_a_deck_met_in_other_bouts_changes_none_of_its_prompts():
    def prompts(matchup, seed):
        state, _ = matchup.start(seed)
        dice, asked = Dice(seed), []
        while waiting := state.waiting():
            asked.append(state.prompt(waiting[0]))
            state.apply(waiting[0], GAME.bots["random"]({}, asked[-1], (), dice))
            if matchup is not seasoned:
                for side in state.sides:
                    side.kit.options.clear()
        return asked

    seasoned, fresh = (DeckMatchup([BOXING, JUDO], RuleSet.MMA) for _ in range(2))
    for seed in map(str, range(40)):
        assert prompts(seasoned, seed) == prompts(fresh, seed)


@pytest.mark.parametrize("discipline", Discipline)
def test_every_attack_in_a_prompt_has_the_figures_that_the_exchange_would_use(discipline):
    matchup = DeckMatchup([starter_deck(discipline), JUDO], RuleSet.MMA)
    for seed in map(str, range(5)):
        (state, _), dice = matchup.start(seed), Dice(seed)
        while waiting := state.waiting():
            prompt, side, opponent = (
                state.prompt(waiting[0]),
                state.sides[waiting[0]],
                state.sides[1 - waiting[0]],
            )
            for option in prompt.choices.get("attack", ()):
                move = side.kit.moves[option["card"]]
                situation, pierce, *rest = side.weigh(move, opponent)
                guard = opponent.kit.basic_guard + opponent.modifiers.general.guard
                assert option["bonus"] == side.skill_against(opponent) + move.accuracy + situation
                assert option["guard"] == max(0, guard - pierce)
                assert [option["damage"], option["knocks_down"], option["style"]] == rest
            state.apply(waiting[0], GAME.bots["random"]({}, prompt, (), dice))
