"""The trading game's balance targets on a short, seeded run, and the search for too strong a deck."""

from dataclasses import replace

import pytest

from games.balance import Bench
from games.trading.balance import careers
from games.trading.balance.decks import STARTERS_BY_RULES, is_legal, replaced, spend_purse
from games.trading.balance.one_trick_decks import challengers
from games.trading.balance.search import climb
from games.trading.balance.targets import TOPICS, master_targets
from games.trading.cards.catalogue import catalogue
from games.trading.cards.people import career_cards, reference_fighter
from games.trading.decks.starters import starter_deck
from games.trading.engine.rule_sets import home_rules
from games.trading.enums import Discipline, RuleSet, Stats, Tier


@pytest.mark.parametrize(("topic", "bouts"), [("tiers", 40), ("bots", 100), ("starters", 130)])
@pytest.mark.slow
def test_no_target_is_missed_by_more_than_a_short_run_can_explain(topic, bouts):
    targets = [target for part in TOPICS[topic](bouts, "quick") for target in part.measure(Bench())]
    assert targets
    for target in targets:
        # With dozens of figures, one in twenty would stray past its 95% interval by chance alone.
        allowance = 1.5 * target.measured.margin
        assert target.low - allowance <= target.measured.value <= target.high + allowance, target.name


@pytest.mark.slow
def test_a_master_that_does_a_little_of_its_work_already_beats_the_expert():
    [target] = master_targets(600, "quick", work=60)[0].measure(Bench())
    assert target.met


@pytest.mark.slow
def test_a_career_whose_card_is_too_good_is_found_and_misses_the_target(monkeypatch):
    cards = career_cards(Discipline.MMA, Tier.PROSPECT)[:6]
    cards[3] = replace(cards[3], stats=Stats(*[20] * 6))
    monkeypatch.setattr(careers, "career_cards", lambda discipline, tier: cards)
    [target] = careers.best_against_worst(Discipline.MMA, Tier.PROSPECT, "novice", 60, "s").measure(Bench())
    assert (target.met, target.note[:5]) == (False, "20/20")


@pytest.mark.parametrize("tier", [Tier.PROSPECT, Tier.WORLD_CHAMPION])
def test_spending_the_whole_purse_spends_all_of_it(tier):
    for discipline in Discipline:
        deck = starter_deck(discipline).with_fighter(reference_fighter(discipline, tier))
        spent = spend_purse(deck, home_rules(discipline))
        assert (spent.purse, is_legal(spent)) == (60, True)


@pytest.mark.parametrize("rules", STARTERS_BY_RULES)
def test_every_challenger_is_a_legal_deck(rules):
    assert all(is_legal(challenger.deck) for challenger in challengers(rules))


def test_climbing_throws_out_a_card_that_loses_bouts():
    deck = starter_deck(Discipline.KICKBOXING)
    gear = deck.gear[0]
    anchor = replace(gear, id="anchor", effects=(replace(catalogue()["sparring"].effects[0], amount=-60),))
    climbed = climb(Bench(), replaced(deck, gear, anchor, 1), RuleSet.STRIKING, 48, "s")
    assert anchor not in climbed.cards
    assert is_legal(climbed)
