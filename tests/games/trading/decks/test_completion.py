from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.trading.cards import FightCard
from games.trading.cards.catalogue import catalogue
from games.trading.cards.people import house_fighter, reference_fighter
from games.trading.decks.completion import complete
from games.trading.decks.lists import BadDeck
from games.trading.decks.rules import assess_cards
from games.trading.enums import Discipline, RuleSet, Tier
from tests.games.trading.decks.staged import BOXER, KICK, PUNCH
from tests.support.decks import fight_cards_costing

FIGHT_CARDS = [card for card in catalogue().values() if isinstance(card, FightCard)]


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
