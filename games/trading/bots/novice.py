"""The novice bot, which plays sensibly but looks only one exchange ahead.

It takes the cards with the best expected result, puts a flat price on Gas until the round's last exchange,
and tends to guard its opening and wherever it was last attacked.
"""

from collections.abc import Sequence

from games.dice import Dice
from games.interface import Event, Json, Prompt
from games.trading.bots.appraisal import ZONES, Appraisal, Expectations, exposure, spare_cards, unplayed
from games.trading.bots.corner_work import plain_corners

_GUARDED = {"head": 0.5, "body": 0.4, "legs": 0.35, "grappling": 0.35}
_WORTH_A_CARD = 0.5


def novice(view: Json, prompt: Prompt, events: Sequence[Event], dice: Dice) -> Json:
    choices = prompt.choices
    if prompt.kind == "corner":
        spare = spare_cards(unplayed(view["hand"], ()), choices["banned"])[: choices["most_swaps"]]
        return {"corners": plain_corners(view, prompt), "swap": choices["banned"] + spare}
    appraisal = Appraisal(view, Expectations(_GUARDED, _threat(view, events, dice), harder=exposure(view)))
    price = appraisal.assumed.gas_price if appraisal.later else 0.0
    attack, defence = _best_pair(choices, appraisal, price)
    gas = choices["gas"] - attack["gas"] - defence["gas"]
    training = []
    for option in choices["training"]:
        if (
            option["gas"] <= gas
            and appraisal.training(option, attack) > price * option["gas"] + _WORTH_A_CARD
        ):
            training.append(option["card"])
            gas -= option["gas"]
    rest = unplayed(view["hand"], [attack["card"], defence["card"], *training])
    return {
        "attack": attack["card"],
        "defence": defence["card"],
        "training": training,
        "discard": choices["banned"] + spare_cards(rest, choices["banned"])[:1],
    }


def _best_pair(choices: Json, appraisal: Appraisal, price: float) -> tuple[Json, Json]:
    defences = [(appraisal.defence(o) - price * o["gas"], o) for o in choices["defence"] if o["playable"]]
    defences.sort(key=lambda scored: -scored[0])
    pairs = []
    for attack in choices["attack"]:
        if attack["playable"]:
            for worth, defence in defences:
                if attack["gas"] + defence["gas"] <= choices["gas"]:
                    pairs.append((worth + appraisal.attack(attack) - price * attack["gas"], attack, defence))
                    break
    return max(pairs, key=lambda scored: scored[0])[1:]


def _threat(view: Json, events: Sequence[Event], dice: Dice) -> dict[str, float]:
    """Return the chance of an attack on each zone, from the rules, the last attack, an opening and luck."""
    ground = view["position"] == "ground"
    weights = {
        "head": 0.5 if view["rules"] == "kyokushin" else 1.2,
        "body": 0.8,
        "legs": 0.0 if ground or view["rules"] == "boxing" else 0.5,
        "grappling": 1.5 if ground else 0.3 if view["rules"] == "mma" else 0.0,
    }
    for event in reversed(events):
        if event.kind == "attack" and event.data["seat"] != view["seat"]:
            weights[event.data["zone"]] += 1.0
            break
    if opening := view["seats"][view["seat"]]["open"]:
        weights[opening] *= 2
    hunch = dice.pick(ZONES)
    weights[hunch] *= 2
    total = sum(weights.values())
    return {zone: weight / total for zone, weight in weights.items()}
