"""How an exchange and a Corner Phase resolve."""

import pytest

from games.trading.cards import GearCard
from games.trading.cards.effects import Duration, Effect, EffectKind, Trigger
from games.trading.cards.people import corner_card
from games.trading.enums import CrewRole, Discipline, Place, RuleSet, TechniqueKind, Tier, Weapon, Zone
from tests.games.trading.scripted import AVERAGE, CLEAN, MISS, PARTIAL, Script, technique, training

PUNCH = technique("punch")
THROW = technique(
    "throw",
    kind=TechniqueKind.GRAPPLE,
    weapon=Weapon.THROW,
    zone=Zone.GRAPPLING,
    effects=(Effect(EffectKind.MOVE, only="top", when=Trigger.CLEAN),),
)
COUNTER = technique("counter", 12, kind=TechniqueKind.COUNTER, covers=(Zone.HEAD,), guard=30)
HIGH_GUARD = {"defence": "basic-guard-high"}


@pytest.mark.parametrize(
    ("roll", "grade", "damage"), [(51, "clean", 10), (50, "partial", 5), (26, "partial", 5), (25, "miss", 0)]
)
def test_the_roll_decides_clean_partial_or_miss(roll, grade, damage):
    script = Script([PUNCH])
    [attack] = script.exchange("punch", rolls=(roll, 1))
    assert (attack["grade"], attack["damage"], script.blue.condition) == (grade, damage, 66 - damage)


def test_the_hit_test_adds_skill_and_accuracy_and_takes_off_a_matching_guard():
    script = Script([technique("hook", accuracy=-7)], red_stats=AVERAGE._replace(technique=8))
    [guarded] = script.exchange("hook", HIGH_GUARD, rolls=(60, 1))
    [unguarded] = script.exchange("hook", {"defence": "basic-guard-low"}, rolls=(60, 1))
    assert guarded["modifiers"] == {"skill": 6, "card": -7, "situation": 0, "beaten": 0, "guard": -30}
    assert (guarded["total"], unguarded["total"]) == (29, 59)


@pytest.mark.parametrize(("defence", "field"), [({}, "odds"), (HIGH_GUARD, "odds_guarded")])
def test_the_odds_shown_are_the_odds_rolled(defence, field):
    hook = technique("hook", accuracy=9, effects=(Effect(EffectKind.PIERCE, 4),))
    grades = []
    for roll in range(1, 101):
        script = Script([hook], blue_stats=AVERAGE._replace(defence=7))
        shown = script.option("hook")[field]
        grades.append(script.exchange("hook", defence, rolls=(roll, 1))[0]["grade"])
    assert shown == {grade: grades.count(grade) for grade in ("clean", "partial", "miss")}


def test_power_changes_strikes_but_not_throws():
    script = Script([technique("hook", 25), THROW], red_stats=AVERAGE._replace(power=8))
    assert (script.option("hook")["damage"], script.option("throw")["damage"]) == (28, 10)


@pytest.mark.parametrize(
    ("blue_speed", "blue_gas", "coin", "first", "why"),
    [(6, 2, 0, 1, "speed"), (4, 0, 1, 0, "speed"), (5, 0, 0, 1, "cheaper"), (5, 1, 1, 1, "coin")],
)
def test_speed_then_cost_then_a_coin_decide_who_goes_first(blue_speed, blue_gas, coin, first, why):
    red, blue = technique("punch", gas=1), technique("punch", gas=blue_gas)
    script = Script([red], [blue], blue_stats=AVERAGE._replace(speed=blue_speed))
    attacks = script.exchange("punch", "punch", coin=coin)
    assert (script.last("reveal")["first"], script.last("reveal")["why"]) == (first, why)
    assert [attack["seat"] for attack in attacks] == [first, 1 - first]


@pytest.mark.parametrize(("roll", "penalty"), [(CLEAN, -6), (PARTIAL, 0)])
def test_only_a_clean_hit_spoils_the_slower_attack(roll, penalty):
    _, reply = Script([PUNCH], [PUNCH]).exchange("punch", "punch", rolls=(roll, 60))
    assert reply["modifiers"]["beaten"] == penalty


def test_a_knockdown_cancels_the_slower_attack_whose_gas_is_still_spent():
    script = Script([technique("bomb", 26)], [technique("punch", gas=2)])
    assert len(script.exchange("bomb", "punch")) == 1
    assert (script.last("cancelled")["seat"], script.blue.gas, script.red.condition) == (1, 7, 66)


@pytest.mark.parametrize(("zone", "needed"), [(Zone.HEAD, 26), (Zone.BODY, 29), (Zone.LEGS, 31)])
def test_a_big_enough_clean_strike_is_a_knockdown(zone, needed):
    for damage, expected in [(needed - 1, False), (needed, True)]:
        script = Script([technique("bomb", damage, zone=zone)])
        assert script.option("bomb")["knocks_down"] is expected
        assert script.exchange("bomb")[0]["knockdown"] is expected


def test_a_fighter_already_down_goes_down_more_easily_until_the_bell():
    script = Script([technique("bomb", 26), technique("hook", 16)])
    script.exchange("bomb")
    assert script.exchange("hook")[0]["knockdown"]
    script.next_round()
    assert not script.exchange("hook")[0]["knockdown"]


def test_clean_body_shots_drain_gas_and_leg_shots_slow():
    script = Script([technique("dig", 24, zone=Zone.BODY), technique("chop", zone=Zone.LEGS)])
    script.exchange("dig")
    script.exchange("chop")
    script.exchange("dig", rolls=(PARTIAL, 1))
    assert (script.blue.gas, script.blue.speed) == (7, 4)
    script.corner()
    assert (script.blue.gas, script.blue.speed) == (9, 4)


@pytest.mark.parametrize(("rules", "highest"), [(RuleSet.STRIKING, 8), (RuleSet.LETHWEI, 18)])
def test_clean_head_shots_cut_and_more_so_with_bare_knuckles(rules, highest):
    script = Script([PUNCH], rules=rules)
    assert script.exchange("punch", cut_rolls=(highest, 1))[0]["cut"]
    assert not script.exchange("punch", cut_rolls=(highest + 1, 1))[0]["cut"]
    assert not script.exchange("punch", rolls=(PARTIAL, 1), cut_rolls=(1, 1))[0]["cut"]


def test_a_counter_fires_only_when_an_attack_that_it_covers_misses():
    script = Script([PUNCH], [COUNTER])
    counter = {"defence": "counter"}
    assert script.exchange("punch", counter, rolls=(56, 1))[0]["counter"] is None
    assert script.exchange("basic-strike", counter, rolls=(MISS, 1))[0]["counter"] is None
    assert script.exchange("punch", counter, rolls=(55, 1))[0]["counter"]["damage"] == 12
    assert script.red.condition == 54


def test_an_off_discipline_technique_costs_one_more_gas():
    script = Script([technique("kick", gas=2, disciplines=(Discipline.TAEKWONDO,))])
    assert (script.option("kick")["gas"], script.option("kick")["off_discipline"]) == (3, True)
    script.exchange("kick")
    assert script.red.gas == 6


def test_training_applies_first_and_then_leaves_the_bout():
    drill = training("drill", Effect(EffectKind.SPEED, 1), Effect(EffectKind.ACCURACY, 8))
    script = Script([PUNCH], [PUNCH, drill])
    first, _ = script.exchange("punch", {"attack": "punch", "training": ["drill"]}, rolls=(1, 43))
    assert (first["seat"], first["grade"]) == (1, "clean")
    assert script.last("hand")["cards"] == ["punch"]


@pytest.mark.parametrize(
    ("lasts", "bonuses"),
    [
        (Duration.EXCHANGE, [7, 0, 0, 0]),
        (Duration.NEXT, [0, 7, 0, 0]),
        (Duration.ROUND, [7, 7, 7, 0]),
        (Duration.BOUT, [7, 7, 7, 7]),
    ],
)
def test_an_effect_lasts_as_long_as_it_says(lasts, bonuses):
    script = Script([PUNCH, training("drill", Effect(EffectKind.ACCURACY, 7, lasts=lasts))])
    attacks = script.exchange({"attack": "punch", "training": ["drill"]})
    attacks += script.exchange("punch") + script.exchange("punch")
    script.corner()
    attacks += script.exchange("punch")
    assert [attack["modifiers"]["situation"] for attack in attacks] == bonuses


@pytest.mark.parametrize(("blue_roll", "tops"), [(86, [0]), (87, [0, 1])])
def test_of_two_takedowns_the_higher_total_stands_and_each_round_starts_standing(blue_roll, tops):
    script = Script([THROW], [THROW])
    attacks = script.exchange("throw", "throw", rolls=(80, blue_roll))
    assert [attack["moved"]["top"] for attack in attacks if attack["moved"]] == tops
    assert (script.bout.view(None)["position"], script.bout.view(None)["top"]) == ("ground", tops[-1])
    script.next_round()
    assert (script.bout.view(None)["position"], script.bout.view(None)["top"]) == ("standing", None)


def test_a_throw_in_lethwei_leads_to_no_ground_game():
    script = Script([THROW], rules=RuleSet.LETHWEI)
    [attack] = script.exchange("throw")
    assert (attack["damage"], script.red.place) == (10, Place.STANDING)


def test_a_failed_submission_still_scores_as_control():
    choke = technique("choke", kind=TechniqueKind.SUBMISSION, weapon=Weapon.CHOKE, zone=Zone.GRAPPLING)
    script = Script([THROW], [choke])
    script.exchange("throw")
    script.exchange(None, "choke", rolls=(1, MISS))
    assert script.blue.tally.control == 1


@pytest.mark.parametrize(
    ("rules", "damage"), [(RuleSet.BOXING, 10), (RuleSet.KYOKUSHIN, 8), (RuleSet.LETHWEI, 8)]
)
def test_gloves_do_nothing_in_bare_knuckle_rule_sets(rules, damage):
    effects = (Effect(EffectKind.DAMAGE, 2, lasts=Duration.BOUT),)
    gloves = GearCard(id="gloves", name="Gloves", tier=Tier.PROSPECT, purse=1, effects=effects, gloves=True)
    assert Script([gloves], rules=rules).option("basic-strike")["damage"] == damage


def test_the_corner_phase_recovers_uses_corner_cards_and_swaps():
    cutman = corner_card("crew-7", "Somebody", Tier.PROSPECT, CrewRole.CUTMAN)
    cards = [technique(f"punch-{number}") for number in range(12)]
    script = Script([technique("hook", 20)], [cutman, *cards])
    script.exchange("hook", cut_rolls=(1, 1))
    script.finish_round()
    swapped = script.bout.prompt(1).choices["swap"][:3]
    script.corner(blue={"corners": ["crew-7"], "swap": swapped})
    assert (script.blue.condition, script.blue.cuts) == (66 - 20 + 10 + 8, 0)
    assert len(script.last("hand")["cards"]) == 7
    assert not set(swapped) & set(script.last("hand")["cards"])
