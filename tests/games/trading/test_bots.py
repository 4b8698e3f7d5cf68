"""How the trading game's bots choose their cards."""

from collections import Counter

import pytest

from games.dice import Dice
from games.hosted import GAMES
from games.trading.enums import Zone
from tests.games.trading.scripted import CLEAN, MISS, Script, technique

BOTS = GAMES["trading"].bots
HEAD, BODY = technique("head", 11), technique("body", 11, zone=Zone.BODY)


def choices(bot, script, field):
    """What red's bot picks over a few seeds."""
    seen = [event for event in script.events if event.visible_to(0)]
    view, prompt = script.bout.view(0), script.bout.prompt(0)
    return Counter(BOTS[bot](view, prompt, seen, Dice("bot", seed))[field] for seed in range(10))


@pytest.mark.parametrize(("guard", "attack"), [("basic-guard-high", "body"), ("basic-guard-middle", "head")])
def test_the_expert_learns_where_the_guard_is_held(guard, attack):
    script = Script([HEAD, BODY])
    for _ in range(2):
        for card in ("head", "body", None):
            script.exchange(card, {"defence": guard}, rolls=(MISS, MISS))
        script.corner()
    assert choices("expert", script, "attack") == {attack: 10}


@pytest.mark.parametrize(
    ("zone", "guard"), [(Zone.BODY, "basic-guard-middle"), (Zone.LEGS, "basic-guard-low")]
)
def test_the_expert_learns_where_the_attacks_come(zone, guard):
    script = Script([], [technique("habit", zone=zone)])
    for _ in range(2):
        for _ in range(3):
            script.exchange(None, "habit", rolls=(MISS, MISS))
        script.corner()
    assert choices("expert", script, "defence") == {guard: 10}


def test_the_expert_spreads_its_gas_over_the_round_and_spends_what_is_left_at_the_end():
    script = Script([technique("heavy", 20, gas=4), *[technique("light", 14, gas=1)] * 3])
    script.red.gas = 4
    assert choices("expert", script, "attack") == {"light": 10}
    script.exchange()
    script.exchange()
    assert choices("expert", script, "attack") == {"heavy": 10}


@pytest.mark.parametrize(("red", "blue", "attack"), [("lead", None, "sure"), (None, "lead", "swing")])
def test_the_expert_protects_a_lead_and_swings_when_behind(red, blue, attack):
    lead = technique("lead", 14, zone=Zone.LEGS)
    script = Script([technique("sure", 12, accuracy=15), technique("swing", 24, accuracy=-12), lead], [lead])
    script.red.condition = script.blue.condition = 500
    for _ in range(2):
        script.exchange(red, blue, rolls=(CLEAN, CLEAN))
    script.red.hand.remove(script.red.kit.moves["lead"])
    assert choices("expert", script, "attack") == {attack: 10}


@pytest.mark.parametrize("bot", ["novice", "expert"])
def test_a_bot_goes_for_the_finish_when_it_is_there(bot):
    script = Script([technique("sure", 15, accuracy=15), technique("heavy", 22, accuracy=-8)])
    script.exchange()
    script.exchange()
    assert choices(bot, script, "attack") == {"sure": 10}
    script.blue.condition = 20
    assert choices(bot, script, "attack") == {"heavy": 10}
