"""What version 2 added to the rules: openings, Gas for the corner, Speed by the point, and signatures."""

from dataclasses import replace

import pytest

from games.trading.cards.catalogue import catalogue
from games.trading.cards.effects import Duration, Effect, EffectKind
from games.trading.cards.signatures import SIGNATURES, Moment, Signature
from games.trading.enums import TechniqueKind, Zone
from games.trading.text.card_text import card_text
from tests.games.trading.scripted import AVERAGE, CLEAN, MISS, NUMBERS, PARTIAL, Script, technique

HEAVY = technique("heavy", 11, zone=Zone.BODY, opens=True)
BODY, HEAD = technique("body", 11, zone=Zone.BODY), technique("head", 11)


def openings(script):
    return [seat["open"] for seat in script.bout.view(None)["seats"]]


@pytest.mark.parametrize(
    ("card", "roll", "damage"), [("body", CLEAN, 16), ("body", PARTIAL, 8), ("head", CLEAN, 11)]
)
def test_a_heavy_strike_even_one_that_misses_leaves_its_zone_open_for_half_as_much_again(card, roll, damage):
    script = Script([HEAVY], [BODY, HEAD])
    script.exchange("heavy", rolls=(MISS, MISS))
    assert openings(script) == [seat["open"] for seat in script.last("status")["seats"]] == ["body", None]
    offered = script.option(card, seat=1)
    [attack] = script.exchange(None, card, rolls=(MISS, roll))
    assert attack["damage"] == offered["damage" if roll == CLEAN else "partial_damage"] == damage
    assert attack["into_opening"] == offered["into_opening"] == (card == "body")
    assert openings(script) == [None, None]


def test_an_opening_is_not_there_in_the_exchange_that_makes_it_nor_after_the_bell():
    script = Script([HEAVY], [BODY], red_stats=AVERAGE._replace(speed=9))
    assert script.option("heavy")["opens"] == "body"
    script.exchange()
    script.exchange()
    assert [attack["damage"] for attack in script.exchange("heavy", "body")] == [11, 11]
    assert [seat["open"] for seat in script.last("status")["seats"]] == [None, None]
    script.corner()
    assert script.option("body", seat=1)["damage"] == 11


def test_an_opening_can_be_guarded_and_a_counter_finds_one():
    counter = technique(
        "counter", 10, kind=TechniqueKind.COUNTER, zone=Zone.BODY, covers=(Zone.BODY,), guard=30
    )
    script = Script([HEAVY, counter], [HEAVY])
    script.exchange("heavy", "heavy", rolls=(MISS, MISS))
    assert script.option("counter", "defence")["damage"] == 15
    [attack] = script.exchange({"defence": "counter"}, "heavy", rolls=(MISS, 50))
    assert (attack["damage"], attack["counter"]["damage"]) == (0, 15)


def test_each_corner_card_used_takes_its_gas_from_the_next_round_alone():
    crew = [catalogue()["camp-kru"], catalogue()["club-cutman"]]
    script = Script(crew, crew)
    script.finish_round()
    prompt = script.bout.prompt(0)
    assert (prompt.choices["corner_gas"], prompt.default["corners"]) == (
        {"camp-kru": 4, "club-cutman": 4},
        [],
    )
    script.corner({"corners": prompt.choices["corners"]}, {"corners": ["camp-kru"]})
    assert (script.red.gas, script.blue.gas, script.last("corner")["gas"]) == (1, 5, 4)
    script.next_round()
    assert (script.red.gas, script.blue.gas) == (9, 9)


def test_a_corner_that_costs_more_gas_than_there_is_leaves_none():
    script = Script([catalogue()["camp-kru"]], numbers=NUMBERS | {"base_gas": -3})
    script.finish_round()
    script.corner({"corners": ["camp-kru"]})
    assert script.red.gas == 0


def test_a_time_out_calls_the_cutman_when_the_doctor_would_stop_the_bout():
    script = Script([catalogue()["camp-kru"], catalogue()["club-cutman"]])
    script.finish_round()
    script.red.cuts = 3
    script.corner(script.bout.prompt(0).default)
    assert (script.result, script.red.cuts) == (None, 2)


@pytest.mark.parametrize("lead", [1, 4])
def test_a_clean_hit_costs_the_reply_accuracy_for_each_point_of_speed(lead):
    numbers = NUMBERS | {"beaten_to_it": 0, "beaten_per_speed": 3}
    script = Script([BODY], [HEAD], red_stats=AVERAGE._replace(speed=5 + lead), numbers=numbers)
    assert script.exchange("body", "head")[1]["modifiers"]["beaten"] == -3 * lead


@pytest.mark.parametrize(
    ("moment", "damages"),
    [
        (Moment.ALWAYS, [14, 14, 14]),
        (Moment.FIRST_ROUND, [14, 11, 11]),
        (Moment.LAST_ROUND, [11, 11, 14]),
        (Moment.BEHIND, [11, 14, 11]),
    ],
)
def test_a_signature_holds_in_the_rounds_that_it_names(moment, damages):
    lasts = Duration.BOUT if moment is Moment.ALWAYS else Duration.ROUND
    signature = Signature("sign", "Sign", moment, (Effect(EffectKind.DAMAGE, 3, lasts=lasts),))
    script, dealt = Script([HEAD], signature=signature), []
    for red, blue in ((20, 50), (50, 20), (50, 50)):
        dealt.append(script.exchange("head")[0]["damage"])
        script.red.condition, script.blue.condition = red, blue
        script.next_round()
    assert dealt == damages


def test_version_1_ignores_a_signature_an_opening_and_the_cost_of_a_corner():
    cards = [HEAVY, catalogue()["camp-kru"]]
    script = Script(cards, [BODY], signature=SIGNATURES["all_action"], version=1, numbers=None)
    assert script.exchange("heavy")[0]["damage"] == script.exchange(None, "body")[0]["damage"] == 11
    script.finish_round()
    script.corner(script.bout.prompt(0).default)
    assert (script.last("corner")["corners"], script.red.gas) == ([], script.red.max_gas)
    assert script.red.modifiers.lasting


def test_the_cards_say_what_opens_and_what_the_corner_costs():
    assert card_text(HEAVY)[1] == "Leaves your body open."
    assert card_text(catalogue()["camp-kru"])[-1] == "Costs 4 Gas next round."
    assert not any("Gas" in line for line in card_text(replace(catalogue()["camp-kru"], gas=0)))
