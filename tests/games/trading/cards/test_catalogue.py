"""The catalogue's cards, their text, and the starter decks made from them."""

import json
import pickle
from collections import Counter
from dataclasses import replace
from itertools import permutations

import pytest

from games.text import fold
from games.trading.cards import FighterCard, GearCard, TechniqueCard, card_from_json, card_to_json
from games.trading.cards.catalogue import basic_moves, catalogue
from games.trading.cards.effects import Duration, Effect, EffectKind, Trigger
from games.trading.cards.people import TEMPLATES, corner_card, reference_fighter, tier_points
from games.trading.decks.rules import assess_cards
from games.trading.decks.starters import starter_deck
from games.trading.engine.rule_sets import banned_reason, home_rules
from games.trading.enums import (
    CardType,
    CrewRole,
    Discipline,
    Place,
    RuleSet,
    TechniqueKind,
    Tier,
    Weapon,
    Zone,
)
from games.trading.text.card_text import card_text, type_line
from tests.games.trading.scripted import technique, training

CARDS = [card for card in catalogue().values() if not isinstance(card, FighterCard)]
TECHNIQUES = [card for card in CARDS if isinstance(card, TechniqueCard)]
LEAST = {
    CardType.TECHNIQUE: 120,
    CardType.TRAINING: 20,
    CardType.GEAR: 15,
    CardType.CORNER: 10,
    CardType.EVENT: 20,
}


@pytest.mark.parametrize(("type", "least"), LEAST.items())
def test_the_set_has_enough_of_each_type_over_all_five_tiers(type, least):
    cards = [card for card in CARDS if card.type is type]
    assert len(cards) >= least
    assert {card.tier for card in cards} == set(Tier)


def test_no_two_names_differ_only_in_case_accents_or_punctuation():
    names = Counter(fold(card.name) for card in (*catalogue().values(), *basic_moves()))
    assert max(names.values()) == 1
    assert {"jab", "jab cross", "pad work", "film study"} <= names.keys()


def test_every_card_survives_json_and_pickling_and_has_text():
    for card in (*catalogue().values(), *basic_moves()):
        assert card_from_json(json.loads(json.dumps(card_to_json(card)))) == card
        assert pickle.loads(pickle.dumps(card)) == card
        assert type_line(card)
        assert card_text(card)


def test_technique_numbers_stay_in_range():
    for card in TECHNIQUES:
        assert 0 <= card.gas <= 4, card.id
        assert 0 <= card.accuracy <= 50, card.id
        assert card.kind is TechniqueKind.DEFENCE or 5 <= card.damage <= 35, card.id
        assert card.is_attack or 30 <= card.guard <= 80, card.id
        assert card.opens == (card.kind is TechniqueKind.STRIKE and card.gas >= 2), card.id
        assert card.is_attack == (card.kind not in (TechniqueKind.DEFENCE, TechniqueKind.COUNTER)), card.id


def benefit(effect):
    return -effect.amount if effect.on_opponent else effect.amount


def test_all_gear_has_a_benefit_and_a_cost():
    for card in CARDS:
        if isinstance(card, GearCard):
            assert [benefit(effect) > 0 for effect in card.effects] == [True, False], card.id


def merits(card):
    """Everything that a card does, as numbers of which more is better. Disciplines are left out."""
    numbers = Counter({"purse": -card.purse, "gas": -getattr(card, "gas", 0)})
    for effect in card.effects:
        unwanted = effect.kind is EffectKind.MOVE and effect.when is Trigger.MISSED
        numbers[replace(effect, amount=0)] = -1 if unwanted else benefit(effect) or 1
    if isinstance(card, TechniqueCard):
        numbers.update({"damage": card.damage, "accuracy": card.accuracy, "guard": card.guard})
        numbers.update([*card.covers, *card.positions])
    return numbers


def job(card):
    return card.type, *(getattr(card, field, None) for field in ("kind", "weapon", "zone", "rules", "role"))


def outclassed(cards):
    """Pairs in which the second card is a copy of the first, or no better in any way and no cheaper."""
    rated = [(card, job(card), merits(card)) for card in cards]
    return [
        (one.id, other.id)
        for (one, ones_job, ones), (other, others_job, others) in permutations(rated, 2)
        if ones_job == others_job and (ones == others or (one.purse and ones >= others))
    ]


def test_no_card_is_a_renamed_copy_or_strictly_worse_than_one_that_costs_no_more():
    assert outclassed(CARDS) == []


def test_a_copy_or_a_worse_card_would_be_noticed():
    jab = catalogue()["jab"]
    assert ("jab", "copy") in outclassed([jab, replace(jab, id="copy", name="Poke")])
    assert outclassed([jab, replace(jab, id="worse", effects=())]) == [("jab", "worse")]


@pytest.mark.parametrize("discipline", Discipline)
def test_a_starter_is_legal_suits_its_own_rules_and_has_room_for_a_world_champion(discipline):
    deck = starter_deck(discipline)
    assert deck.fighter == catalogue()[deck.fighter.id]
    assert (deck.fighter.house, deck.fighter.disciplines) == (True, (discipline,))
    for fighter in (deck.fighter, reference_fighter(discipline, Tier.WORLD_CHAMPION)):
        assessment = assess_cards(deck.with_fighter(fighter).cards, rules=home_rules(discipline))
        assert (assessment.problems, assessment.warnings) == ((), ())


def test_templates_are_equal_in_total_and_leave_room_for_shifts_and_tier_points():
    assert len({sum(stats) for stats in TEMPLATES.values()}) == 1
    for discipline in Discipline:
        assert [sum(tier_points(discipline, tier)) for tier in Tier] == [0, 1, 2, 3, 4]
        assert min(TEMPLATES[discipline]) >= 3
        assert max(reference_fighter(discipline, Tier.WORLD_CHAMPION).stats) <= 8


def test_purse_follows_tier_and_each_crew_tier_does_more_than_the_last():
    assert [reference_fighter(Discipline.JUDO, tier).purse for tier in Tier] == [4, 6, 8, 10, 12]
    for role in CrewRole:
        cards = [corner_card("crew-1", "Crew", tier, role) for tier in Tier]
        strengths = [sum(effect.amount for effect in card.effects) for card in cards]
        assert [card.purse for card in cards] == [1, 2, 3, 4, 5]
        assert strengths == sorted(set(strengths))


@pytest.mark.parametrize(
    ("fields", "allowed"),
    [
        ({"weapon": Weapon.PUNCH}, "striking mma boxing lethwei"),
        ({"weapon": Weapon.PUNCH, "zone": Zone.BODY}, "striking mma boxing kyokushin lethwei"),
        ({"weapon": Weapon.KICK}, "striking mma kyokushin lethwei"),
        ({"weapon": Weapon.KNEE}, "striking mma kyokushin lethwei"),
        ({"weapon": Weapon.ELBOW}, "striking mma lethwei"),
        ({"weapon": Weapon.ELBOW, "zone": Zone.BODY}, "striking mma kyokushin lethwei"),
        ({"weapon": Weapon.HEADBUTT}, "lethwei"),
        ({"weapon": Weapon.CLINCH}, "striking mma lethwei"),
        ({"weapon": Weapon.KNEE, "positions": (Place.CLINCH,)}, "striking mma lethwei"),
        ({"weapon": Weapon.SWEEP}, "striking mma kyokushin lethwei"),
        ({"weapon": Weapon.THROW}, "mma lethwei"),
        ({"weapon": Weapon.CHOKE}, "mma"),
        ({"weapon": Weapon.PUNCH, "positions": (Place.TOP,)}, "mma"),
    ],
)
def test_each_rule_set_allows_what_its_sport_allows(fields, allowed):
    card = technique("move", **fields)
    assert [rules for rules in RuleSet if not banned_reason(card, rules)] == allowed.split()


def test_card_text_says_what_the_data_says():
    slow = Effect(EffectKind.ACCURACY, -4, "kick", Trigger.CLEAN, Duration.NEXT, on_opponent=True)
    kick = technique(
        "chop",
        14,
        accuracy=-5,
        weapon=Weapon.KICK,
        zone=Zone.LEGS,
        positions=(Place.STANDING,),
        effects=(slow,),
    )
    assert type_line(kick) == "Strike · Kick · Legs"
    assert card_text(kick) == [
        "14 damage, −5 accuracy.",
        "Clean hit: opponent's kicks get −4 accuracy next exchange.",
    ]
    drill = training("drill", Effect(EffectKind.GUARD, 5, lasts=Duration.ROUND), Effect(EffectKind.GAS, 1))
    assert card_text(drill) == ["+5 guard this round.", "Regain 1 Gas."]
