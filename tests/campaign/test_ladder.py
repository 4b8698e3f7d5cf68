"""The ladder's opponents are legal, get better, and each have a habit that pays to read."""

import pytest

from campaign.ladder import LADDERS
from games.trading.balance.baselines import by_default
from games.trading.decks.ready_made import deck_led_by
from games.trading.decks.rules import assess_cards
from tests.campaign.difficulty import GAME, PLAYERS, READERS, win_rate


@pytest.mark.parametrize("rules", PLAYERS)
def test_every_fight_has_its_own_bot_and_a_legal_house_deck_and_no_tier_falls(rules):
    ladder = LADDERS[rules]
    assert [rung.number for rung in ladder] == list(range(1, 13))
    assert len({rung.bot for rung in ladder} & GAME.bot_habits.keys()) == 12
    assert all(assess_cards(deck_led_by(rung.house_fighter, rules).cards).legal for rung in ladder)
    assert [rung.tier.rank for rung in ladder] == sorted(rung.tier.rank for rung in ladder)
    assert [rung.number for rung in ladder if rung.is_title] == [12]


@pytest.mark.parametrize("rules", PLAYERS)
def test_a_newcomer_who_only_takes_the_default_mostly_wins_the_first_fight(rules):
    assert win_rate(by_default, LADDERS[rules][0], 24) > 0.6


@pytest.mark.slow
@pytest.mark.parametrize("rules", PLAYERS)
def test_the_novice_wins_less_often_in_each_part_of_the_ladder_than_in_the_one_below(rules):
    parts = (LADDERS[rules][first : first + 3] for first in (0, 4, 8))
    low, middle, high = (sum(win_rate("novice", rung, 20) for rung in part) for part in parts)
    assert low > middle > high


@pytest.mark.slow
def test_a_novice_who_takes_the_corners_advice_wins_more_than_one_who_does_not():
    rungs = LADDERS["striking"][2:8]
    reading = sum(win_rate(READERS[rung.bot], rung, 20) for rung in rungs)
    assert reading > sum(win_rate("novice", rung, 20) for rung in rungs)
