"""Each way in which a bout of the trading game can end."""

import pytest

from games.hosted import GAMES
from games.interface import Withdrawal
from games.trading.cards.effects import Effect, EffectKind, Trigger
from games.trading.enums import TechniqueKind, Weapon, Zone
from tests.games.trading.scripted import CLEAN, PARTIAL, Script, technique

RED, BLUE, LEVEL = ((0,), (1,)), ((1,), (0,)), ((0, 1),)
HOOK = technique("hook", 22)
THROW = technique(
    "throw",
    20,
    kind=TechniqueKind.GRAPPLE,
    weapon=Weapon.THROW,
    zone=Zone.GRAPPLING,
    effects=(Effect(EffectKind.MOVE, only="top", when=Trigger.CLEAN),),
)


def choke(damage):
    return technique("choke", damage, kind=TechniqueKind.SUBMISSION, weapon=Weapon.CHOKE, zone=Zone.GRAPPLING)


def announcement(script):
    return GAMES["trading"].describe(script.events[-1], ["Ada", "Bo"])


def test_a_knockout_when_condition_reaches_zero():
    script = Script([HOOK])
    for _ in range(3):
        assert script.result is None
        script.exchange("hook")
    assert script.result == ("ko", RED)
    assert script.bout.outcome().scorecards == ()
    assert announcement(script) == "It's all over! Ada wins by knockout in round 1."


def test_a_counter_can_knock_out():
    counter = technique("counter", 22, kind=TechniqueKind.COUNTER, covers=(Zone.HEAD,), guard=25)
    script = Script([HOOK], [counter])
    for _ in range(3):
        script.exchange("hook", {"defence": "counter"}, rolls=(1, 1))
    assert script.result == ("ko", BLUE)


def test_three_knockdowns_in_one_round_are_a_tko():
    script = Script([], [technique("bomb", 26), technique("hook", 16)])
    for card in ("bomb", "hook", "hook"):
        script.exchange(None, card)
    assert script.result == ("tko_knockdowns", BLUE)
    assert script.red.condition == 8


def test_three_knockdowns_across_two_rounds_are_not():
    script = Script([technique("bomb", 26), technique("hook", 16)])
    script.exchange("bomb")
    script.exchange("hook")
    script.next_round()
    assert script.exchange("bomb")[0]["knockdown"]
    assert script.result is None


@pytest.mark.parametrize(("third_roll", "result"), [(1, ("tko_doctor", RED)), (100, None)])
def test_the_doctor_stops_a_fighter_with_three_cuts_in_the_corner(third_roll, result):
    script = Script([technique("elbow")])
    for roll in (1, 1, third_roll):
        script.exchange("elbow", cut_rolls=(roll, 100))
    assert script.result is None
    script.corner()
    assert script.result == result


def test_the_cards_decide_when_the_doctor_stops_both():
    script = Script([technique("elbow", 10)], [technique("elbow", 12)])
    for _ in range(3):
        script.exchange("elbow", "elbow", cut_rolls=(1, 1))
    script.corner()
    assert script.result == ("unanimous_decision", BLUE)
    assert [(row.round, row.red, row.blue) for row in script.bout.outcome().scorecards] == [(1, 9, 10)] * 3


@pytest.mark.parametrize(
    ("how", "ending"), [(Withdrawal.CONCEDE, "tko_towel"), (Withdrawal.FORFEIT, "forfeit")]
)
def test_withdrawing_loses_and_keeps_the_completed_rounds(how, ending):
    script = Script([HOOK])
    script.exchange("hook")
    script.next_round()
    script.bout.apply(0, {"attack": "hook"})
    script.bout.withdraw(0, how)
    assert script.result == (ending, BLUE)
    assert [(row.round, row.red, row.blue) for row in script.bout.outcome().scorecards] == [(1, 10, 9)] * 3


@pytest.mark.parametrize(("damage", "result"), [(20, ("submission", RED)), (19, None)])
def test_a_clean_submission_finishes_a_worn_opponent(damage, result):
    script = Script([THROW, choke(damage)])
    script.exchange("throw")
    assert script.option("choke")["submits"] is bool(result)
    script.exchange("choke")
    assert script.result == result


def test_a_submission_needs_the_ground():
    script = Script([HOOK, choke(20)])
    script.exchange("hook")
    script.exchange("choke")
    assert script.result is None


def test_a_partial_submission_finishes_nobody():
    script = Script([THROW, choke(60)])
    script.exchange("throw")
    for _ in range(2):
        script.exchange("choke", rolls=(PARTIAL, 1))
    assert (script.result, script.blue.condition) == (None, 1)


# Each way to spend a round: both attacks, both rolls, and how the three judges then see it.
CARDS = [
    technique("tap", 4),
    technique("poke", 8),
    technique("costly", 2, gas=4),
    technique("costly-poke", 6, gas=4),
    technique("swing", 16),
]
ROUNDS = {
    "RRR": ("tap", None, (CLEAN, 1)),
    "BBB": (None, "tap", (1, CLEAN)),
    "RBR": ("tap", "costly", (CLEAN, CLEAN)),
    "BRB": ("costly", "tap", (CLEAN, CLEAN)),
    "RRB": ("swing", "tap", (PARTIAL, CLEAN)),
    "BBR": ("tap", "swing", (CLEAN, PARTIAL)),
    "BRR": ("costly-poke", "swing", (CLEAN, PARTIAL)),
    "---": ("poke", "poke", (CLEAN, CLEAN)),
}


@pytest.mark.parametrize(
    ("rounds", "ending", "ranking"),
    [
        (["RRR", "BBB", "RRR"], "unanimous_decision", RED),
        (["RRR", "BBB", "BRB"], "split_decision", BLUE),
        (["RRR", "RBR", "---"], "majority_decision", RED),
        (["RRR", "BBB", "---"], "unanimous_draw", LEVEL),
        (["RRR", "BRB", "---"], "majority_draw", LEVEL),
        (["BRR", "BBR", "---"], "split_draw", LEVEL),
    ],
)
def test_the_scorecards_decide_after_the_final_round(rounds, ending, ranking):
    script = Script(CARDS, CARDS)
    for name in rounds:
        red, blue, rolls = ROUNDS[name]
        script.exchange(red, blue, rolls=rolls)
        script.next_round()
    marks = {(10, 9): "R", (9, 10): "B", (10, 10): "-"}
    assert "".join(marks[row.red, row.blue] for row in script.bout.outcome().scorecards) == "".join(rounds)
    assert script.result == (ending, ranking)
    assert GAMES["trading"].endings[ending].lower() in announcement(script)


def test_a_title_bout_goes_five_rounds():
    script = Script(title=True)
    while not script.result:
        script.next_round()
    assert [row.round for row in script.bout.outcome().scorecards[::3]] == [1, 2, 3, 4, 5]
