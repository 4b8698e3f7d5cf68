from dataclasses import replace

import pytest

from games.trading.cards.catalogue import catalogue
from games.trading.cards.people import corner_card, house_fighter, reference_fighter
from games.trading.decks.rules import Entry, Limits, assess, assess_cards
from games.trading.decks.starters import starter_deck
from games.trading.enums import CrewRole, Discipline, RuleSet, Tier, Weapon
from tests.support.decks import cards_of, fight_cards_costing

BOXER = house_fighter(Discipline.BOXING)
JAB = catalogue()["jab"]


def crew(number, role=CrewRole.CUTMAN):
    return corner_card(f"crew-{number}", f"Crew {number}", Tier.PROSPECT, role)


def cheap_deck(*extra):
    return [BOXER, *fight_cards_costing(30), *extra]


def codes(findings):
    return [finding.code for finding in findings]


@pytest.mark.parametrize("discipline", Discipline)
def test_every_starter_deck_is_legal(discipline):
    assert assess_cards(starter_deck(discipline).cards).problems == ()


def test_a_deck_may_fill_every_slot():
    deck = cheap_deck(crew(1, CrewRole.HEAD_TRAINER), crew(2), *cards_of("gear")[:2])
    assert assess_cards(deck).legal


@pytest.mark.parametrize(
    ("extra", "code"),
    [
        ([house_fighter(Discipline.JUDO)], "too_many_fighters"),
        ([crew(1), crew(2), crew(3)], "too_many_corners"),
        ([crew(1, CrewRole.HEAD_TRAINER), crew(2, CrewRole.HEAD_TRAINER)], "too_many_head_trainers"),
        (cards_of("gear")[:3], "too_much_gear"),
        ([crew(1), crew(1)], "taken_twice"),
        (cards_of("gear")[:1] * 2, "taken_twice"),
        (cards_of("event")[:1], "event_card"),
    ],
)
def test_one_card_too_many_is_one_problem_that_names_the_cards(extra, code):
    [problem] = assess_cards(cheap_deck(*extra)).problems
    assert problem.code == code
    assert problem.card in {card.name for card in extra}
    assert all(card.name in problem.message for card in extra)


def test_a_deck_needs_a_fighter_and_exactly_thirty_fight_cards():
    assert codes(assess_cards(cheap_deck()[1:]).problems) == ["no_fighter"]
    [short] = assess_cards(cheap_deck()[:-1]).problems
    assert (short.code, short.message.endswith("has 29. Add 1.")) == ("too_few_fight_cards", True)
    [long] = assess_cards(cheap_deck(replace(JAB, id="another"))).problems
    assert (long.code, long.message.endswith("has 31. Remove 1.")) == ("too_many_fight_cards", True)


def test_the_purse_covers_every_card_and_may_be_spent_to_the_last_point():
    deck = [BOXER, crew(1), *fight_cards_costing(60 - BOXER.purse - crew(1).purse)]
    assert (assess_cards(deck).purse, assess_cards(deck).legal) == (60, True)

    [problem] = assess_cards([*deck, crew(2)]).problems
    assert problem.code == "over_purse"
    assert "costs 61, which is 1 over the Purse of 60" in problem.message
    assert assess_cards([*deck, crew(2)], Limits(purse=61)).legal


def test_the_copy_limit_says_that_it_is_a_house_rule_and_can_be_changed_or_lifted():
    deck = [Entry(BOXER), Entry(replace(JAB, purse=1), 30)]
    [problem] = assess(deck).problems
    assert (problem.code, problem.card) == ("too_many_copies", "Jab")
    assert "house rule" in problem.message
    assert not assess(deck, Limits(copies=29)).legal
    assert assess(deck, Limits(copies=30)).legal
    assert assess(deck, Limits(copies=None)).legal


def test_a_tier_cap_names_each_card_above_it():
    elite = reference_fighter(Discipline.BOXING, Tier.ELITE)
    deck = [elite, *fight_cards_costing(30)]
    assert assess_cards(deck, Limits(top_tier=Tier.ELITE)).legal
    [problem] = assess_cards(deck, Limits(top_tier=Tier.CONTENDER)).problems
    assert (problem.code, problem.card) == ("above_tier_cap", elite.name)


def test_banned_and_off_discipline_cards_are_warned_of_but_legal():
    kick = replace(JAB, id="kick", name="Kick", weapon=Weapon.KICK, disciplines=(Discipline.TAEKWONDO,))
    deck = [*cheap_deck()[:-1], kick]

    def about_the_kick(rules):
        assessment = assess_cards(deck, rules=rules)
        assert assessment.legal
        return codes(warning for warning in assessment.warnings if warning.card == "Kick")

    assert about_the_kick(RuleSet.BOXING) == ["banned", "off_discipline"]
    assert about_the_kick(RuleSet.MMA) == about_the_kick(None) == ["off_discipline"]


def test_gloves_are_warned_of_where_they_do_nothing():
    gloves = next(card for card in cards_of("gear") if card.gloves)
    assert codes(assess_cards([gloves], rules=RuleSet.LETHWEI).warnings) == ["no_effect"]
    assert assess_cards([gloves], rules=RuleSet.BOXING).warnings == ()
