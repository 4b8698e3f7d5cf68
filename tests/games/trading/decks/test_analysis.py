from dataclasses import replace
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.trading.cards import FightCard
from games.trading.cards.catalogue import catalogue
from games.trading.cards.people import house_fighter, reference_fighter
from games.trading.decks.analysis import analyse, chance_to_draw, sample_hand
from games.trading.decks.completion import complete
from games.trading.decks.lists import BadDeck
from games.trading.decks.rules import Limits, assess_cards
from games.trading.decks.starters import starter_deck
from games.trading.engine.tuning import tuning
from games.trading.enums import Discipline, RuleSet, Tier, Weapon, Zone
from tests.support.decks import fight_cards_costing

BOXER = house_fighter(Discipline.BOXING)
PUNCH = replace(catalogue()["jab"], id="punch", gas=1, zone=Zone.HEAD)
KICK = replace(PUNCH, id="kick", weapon=Weapon.KICK, zone=Zone.LEGS, disciplines=(Discipline.TAEKWONDO,))
GUARD = replace(PUNCH, id="guard", weapon=Weapon.BLOCK, gas=0, zone=None, covers=(Zone.HEAD, Zone.BODY))
FIGHT_CARDS = [card for card in catalogue().values() if isinstance(card, FightCard)]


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


@settings(derandomize=True, max_examples=25, deadline=None, database=None)
@given(
    st.lists(st.sampled_from(FIGHT_CARDS), max_size=5, unique=True),
    st.sampled_from(Discipline),
    st.sampled_from([None, *Tier]),
    st.sampled_from([None, *RuleSet]),
)
def test_completion_makes_a_legal_deck_and_adds_nothing_banned(cards, discipline, tier, rules):
    chosen = [*cards, reference_fighter(discipline, tier)] if tier else cards
    fighter = reference_fighter(discipline, tier or Tier.PROSPECT)
    if fighter.purse + sum(card.purse - 1 for card in cards) + 30 > 60:
        with pytest.raises(BadDeck, match="over the Purse"):
            complete(chosen, rules)
        return
    added = complete(chosen, rules)
    assert assess_cards([*chosen, *added]).legal
    assert not [warning for warning in assess_cards(added, rules=rules).warnings if warning.code == "banned"]


@pytest.mark.parametrize("discipline", Discipline)
def test_a_lone_fighter_is_completed_from_their_own_discipline(discipline):
    fighter = house_fighter(discipline)
    assessment = assess_cards([fighter, *complete([fighter])])
    assert (assessment.problems, assessment.warnings) == ((), ())


def test_completion_chooses_the_house_fighter_who_suits_the_cards():
    assert house_fighter(Discipline.TAEKWONDO) in complete([KICK])


def test_completion_keeps_to_an_organisers_limits():
    limits = Limits(purse=40, copies=1, top_tier=Tier.PROSPECT)
    assert assess_cards(complete([], limits=limits), limits).legal


def test_completion_spends_the_last_point_but_not_one_more():
    dear = replace(PUNCH, purse=60 - BOXER.purse - 29)
    assert assess_cards([BOXER, dear, *complete([BOXER, dear])]).purse == 60
    with pytest.raises(BadDeck, match="1 over the Purse"):
        complete([BOXER, replace(dear, purse=dear.purse + 1)])


def test_completion_never_removes_a_card_and_says_what_must_go():
    with pytest.raises(BadDeck, match="has 4 copies"):
        complete([PUNCH] * 4)
    whole = [BOXER, *fight_cards_costing(60 - BOXER.purse)]
    assert complete(whole) == []
