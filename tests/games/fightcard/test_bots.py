"""How the bots of Fight Card! choose their cards."""

from itertools import product

import pytest

from games.dice import Dice
from games.fightcard.bots.baselines import ExpertAvoiding, always_attack
from games.fightcard.bots.playbook import playbook
from games.simulation import StandardFixture, simulate
from tests.games.fightcard.staged import GAME, SPARRING, dealt, hold, sparring


def choice(bot, fight, seed="bot"):
    return GAME.bots[bot](fight.view(0), fight.prompt(0), [], Dice(seed))["cards"]


def test_the_bots_reckon_damage_as_the_engine_does():
    book, dice = playbook(SPARRING), Dice("rows")
    rows = list(product(book.art.by_id, repeat=3))
    for _ in range(300):
        red, blue = book.row(dice.pick(rows)), book.row(dice.pick(rows))
        reckoned = red.damage[red.attacks & blue.guards], blue.damage[blue.attacks & red.guards]
        assert dealt(" ".join(red.cards), " ".join(blue.cards)) == reckoned


@pytest.mark.parametrize("bot", ["novice", "expert"])
def test_a_bot_finds_its_best_combo(bot):
    fight = sparring()
    hold(fight, 0, "hook low-block cross low-kick jab")
    assert choice(bot, fight) == ["jab", "cross", "hook"]


def test_the_expert_counts_cards_and_blocks_the_only_level_that_is_left():
    fight = sparring()
    hold(fight, 0, "high-block high-block high-block low-block low-block")
    fight.sides[1].discards = ["jab", "cross", "hook", "star", "high-axe-kick"] * 3
    fight.sides[0].health = 1
    assert choice("expert", fight).count("low-block") == 2


@pytest.mark.parametrize(("better", "worse"), [("novice", "random"), ("expert", "novice")])
def test_each_bot_beats_the_one_below_it(better, worse):
    results = simulate(StandardFixture("fightcard", [better, worse]), 40, "ladder")
    assert results.wins[0] > 2 * results.wins[1]


def test_the_baseline_bots_keep_to_their_fixed_strategies():
    fight = sparring()
    hold(fight, 0, "flying hook low-kick high-axe-kick high-block")
    asked = (fight.view(0), fight.prompt(0), [], Dice("yardstick"))
    assert "flying" in choice("novice", fight)
    assert sorted(always_attack(*asked)["cards"]) == ["high-axe-kick", "hook", "low-kick"]
    assert "flying" not in ExpertAvoiding("stackable")(*asked)["cards"]


def test_in_a_close_finish_the_expert_strikes_before_a_bigger_blow_could_land():
    fight = sparring()
    hold(fight, 0, "flying flying low-kick jumping jumping")
    fight.sides[0].health, fight.sides[1].health = 2, 1
    assert choice("expert", fight)[0] == "low-kick"
