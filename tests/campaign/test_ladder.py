"""The ladder, played by bots. `python -m tests.campaign.test_ladder BOUTS BOT…` prints its whole table."""

import sys

import pytest

from campaign.ladder import LADDERS
from games.hosted import GAMES
from games.simulation import play
from games.trading.balance.yardsticks import by_default
from games.trading.decks.ready_made import deck_led_by
from games.trading.decks.rules import assess_cards
from games.trading.decks.starters import starter_deck, starters_built_for, starters_under
from games.trading.engine.setup import build_setup
from games.trading.enums import RuleSet

GAME = GAMES["trading"]
PLAYERS = {RuleSet.STRIKING: starters_under(RuleSet.STRIKING), RuleSet.MMA: starters_built_for(RuleSet.MMA)}


def win_rate(bot, rung, bouts):
    """Return how often a bot wins a fight outright, taking each starter that has these rules in turn."""
    rules = rung.rules
    theirs, wins = deck_led_by(rung.house_fighter, rules), 0
    for number in range(bouts):
        seed, own = f"ladder-{number}", starter_deck(PLAYERS[rules][number % len(PLAYERS[rules])])
        setup = build_setup([own, theirs], venue=rung.venue, title=rung.is_title, seed=seed)
        bots = by_default if bot == "default" else bot, rung.bot
        wins += play(GAME, GAME.start(setup, seed), bots, seed).winner == 0
    return wins / bouts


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
    assert win_rate("default", LADDERS[rules][0], 24) > 0.6


@pytest.mark.slow
@pytest.mark.parametrize("rules", PLAYERS)
def test_the_novice_wins_less_often_in_each_part_of_the_ladder_than_in_the_one_below(rules):
    parts = (LADDERS[rules][first : first + 3] for first in (0, 4, 8))
    low, middle, high = (sum(win_rate("novice", rung, 20) for rung in part) for part in parts)
    assert low > middle > high


if __name__ == "__main__":
    bouts, *bots = sys.argv[1:]
    print("rules fight opponent", *bots)
    for rung in (rung for ladder in LADDERS.values() for rung in ladder):
        # The champion thinks for about a hundred times as long as the others.
        if count := int(bouts) // 25 if rung.is_title else int(bouts):
            rates = (f"{win_rate(bot, rung, count):.0%}" for bot in bots)
            print(rung.rules, rung.number, rung.bot, *rates, flush=True)
