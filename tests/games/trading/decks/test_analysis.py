from dataclasses import replace
from itertools import combinations

import pytest

from games.trading.cards import FightCard
from games.trading.decks.analysis import analyse, chance_to_draw, sample_hand
from games.trading.decks.rules import assess_cards
from games.trading.decks.starters import starter_deck
from games.trading.engine.tuning import tuning
from games.trading.enums import Discipline, RuleSet, Weapon, Zone
from tests.games.trading.decks.staged import BOXER, KICK, PUNCH

GUARD = replace(PUNCH, id="guard", weapon=Weapon.BLOCK, gas=0, zone=None, covers=(Zone.HEAD, Zone.BODY))


@pytest.mark.parametrize(("copies", "drawn"), [(0, 3), (1, 3), (3, 4), (6, 4), (2, 9)])
def test_draw_odds_agree_with_counting_every_hand(copies, drawn):
    hands = list(combinations(range(9), drawn))
    holding = sum(min(hand) < copies for hand in hands)
    assert chance_to_draw(9, copies, drawn) == pytest.approx(holding / len(hands))


def test_the_curve_shows_what_this_fighter_pays_and_zones_count_both_ways():
    analysis = analyse(assess_cards([BOXER, PUNCH, PUNCH, KICK, GUARD]), RuleSet.MMA)
    assert [(step.attacks, step.defences) for step in analysis.gas_curve[:3]] == [(0, 1), (2, 0), (1, 0)]
    assert [(zone.attacks, zone.guards) for zone in analysis.zones] == [(2, 1), (0, 1), (1, 0), (0, 0)]
    assert (analysis.average_gas, analysis.off_discipline) == (1, 1)


def test_banned_cards_fill_the_pile_but_count_for_nothing():
    analysis = analyse(assess_cards([BOXER, PUNCH, *[KICK] * 29]), RuleSet.BOXING)
    assert (analysis.banned, sum(step.cards for step in analysis.gas_curve)) == (29, 1)
    assert analysis.odds[0].opening_hand == pytest.approx(tuning().hand / 30)


def test_a_drafts_odds_are_those_it_will_have_in_a_full_pile():
    [attack, *_] = analyse(assess_cards([PUNCH]), RuleSet.MMA).odds
    assert attack.opening_hand == pytest.approx(tuning().hand / 30)


def test_a_sample_hand_holds_fight_cards_of_the_deck_and_follows_its_seed():
    deck = assess_cards(starter_deck(Discipline.MMA).cards)
    hand = sample_hand(deck, "one")
    assert len(hand) == tuning().hand
    assert all(isinstance(card, FightCard) and hand.count(card) <= deck.cards.count(card) for card in hand)
    assert hand == sample_hand(deck, "one") != sample_hand(deck, "two")
