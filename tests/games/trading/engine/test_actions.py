"""Which choices the trading game refuses, and the reasons that it gives."""

import pytest

from games.interface import IllegalAction
from games.trading.cards.effects import Effect, EffectKind
from games.trading.cards.people import corner_card
from games.trading.enums import CrewRole, Place, RuleSet, TechniqueKind, Tier, Weapon, Zone
from tests.games.trading.scripted import Script, technique, training

HAND = [
    technique("hook", gas=4),
    technique(
        "wall", 0, gas=4, kind=TechniqueKind.DEFENCE, weapon=Weapon.BLOCK, covers=(Zone.HEAD,), guard=30
    ),
    technique("pound", positions=(Place.TOP, Place.CLINCH)),
    technique("butt", weapon=Weapon.HEADBUTT),
    technique("butt", weapon=Weapon.HEADBUTT),
    training("drill", Effect(EffectKind.ACCURACY, 5), gas=2),
    technique("jab"),
    corner_card("crew-1", "Somebody", Tier.ELITE, CrewRole.TRAINER),
]


@pytest.mark.parametrize(
    ("action", "reason"),
    [
        ("hook", "is an object with any of attack, defence, discard and training"),
        ({"defense": "wall"}, "no field 'defense'"),
        ({"swap": []}, "no field 'swap'"),
        ({"attack": 3}, "In attack, name a card by its id"),
        ({"attack": ["hook"]}, "In attack, name a card by its id"),
        ({"training": {"drill": 1}}, "In training, name a card by its id"),
        ({"attack": "uppercut"}, "no card 'uppercut' in your hand"),
        ({"attack": "wall"}, "Wall is a defence or counter, not an attack"),
        ({"training": ["jab"]}, "Jab is an attack, not a Training card"),
        ({"attack": "pound"}, "must be played on top or in the clinch"),
        ({"attack": "butt"}, "MMA rules ban headbutts"),
        ({"attack": "hook", "defence": "wall", "training": ["drill"]}, "cost 10 Gas and you have 9"),
        ({"training": ["drill", "drill"]}, "no more copies of Drill"),
        ({"attack": "jab", "discard": "jab"}, "no more copies of Jab"),
        ({"discard": ["jab", "hook"]}, "discard at most 1 card"),
        ({"discard": "basic-strike"}, "Basic Strike is not a card in your hand"),
    ],
)
def test_an_illegal_choice_is_told_why(action, reason):
    with pytest.raises(IllegalAction, match=reason):
        Script(HAND).bout.apply(0, action)


@pytest.mark.parametrize(
    ("action", "reason"),
    [
        ({"attack": "jab"}, "no field 'attack'"),
        ({"corners": ["crew-2"]}, "no Corner card 'crew-2'"),
        ({"corners": ["crew-1", "crew-1"]}, "once in a Corner Phase"),
        ({"swap": ["jab", "hook", "wall", "pound"]}, "swap at most 3 cards"),
    ],
)
def test_an_illegal_corner_choice_is_told_why(action, reason):
    script = Script(HAND)
    script.finish_round()
    with pytest.raises(IllegalAction, match=reason):
        script.bout.apply(0, action)


def test_a_refusal_does_not_echo_a_huge_input():
    with pytest.raises(IllegalAction) as refusal:
        Script(HAND).bout.apply(0, {"attack": "x" * 100_000})
    assert len(str(refusal.value)) < 100


def test_banned_cards_are_discarded_freely_beside_one_other():
    script = Script(HAND)
    assert script.bout.prompt(0).default["discard"] == ["butt", "butt"]
    script.exchange({"discard": ["butt", "jab", "butt"]})
    assert script.last("reveal")["choices"][0]["discarded"] == 3


def test_the_prompt_says_why_a_card_cannot_be_played():
    script = Script([*HAND[:6], technique("kick", weapon=Weapon.KICK)], rules=RuleSet.BOXING)
    script.exchange({"attack": "hook", "defence": "wall"})
    assert {option["card"]: option["reason"] for option in script.bout.prompt(0).choices["attack"]} == {
        "hook": "It costs 4 Gas and you have 1.",
        "pound": "Boxing rules have no clinch fighting.",
        "butt": "Boxing rules ban headbutts.",
        "kick": "Boxing rules ban kicks.",
        "basic-strike": None,
    }


def test_a_choice_is_final_and_shown_only_to_its_maker():
    bout = Script(HAND).bout
    bout.apply(0, {"attack": "jab"})
    with pytest.raises(IllegalAction, match="already chosen"):
        bout.apply(0, {"attack": "hook"})
    assert bout.view(0)["choice"] == {"attack": "jab", "defence": None, "training": [], "discard": []}
    assert bout.view(1)["choice"] is bout.view(None)["choice"] is None
    assert [seat["ready"] for seat in bout.view(None)["seats"]] == [True, False]
