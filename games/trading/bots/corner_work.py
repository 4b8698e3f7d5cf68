"""Decides which Corner cards are worth their Gas."""

from collections.abc import Sequence
from itertools import combinations

from games.interface import Event, Json, Prompt
from games.trading.bots.appraisal import Appraisal, Expectations
from games.trading.bots.stakes import Stakes

_NO_EXPECTATIONS = Expectations({}, {})
_FLAT_GAS_PRICE = 1.0
_SPARE_GAS_PRICE = 0.6
_SHORT_GAS_PRICE = 5.5
_OTHER_GAS = 1
"""The Gas that a round is likely to take besides its attacks: for counters, Training and body shots."""
_LANDS = 1.4
"""An attack modifier on a card that is sure to be thrown is worth this many times the usual."""
_UNKNOWN_CARD = {"gas": 2, "kind": None, "weapon": None, "zone": None}


def plain_corners(view: Json, prompt: Prompt) -> list[str]:
    """Return the default's Corner cards, or else the one that beats a flat price for Gas by most."""
    appraisal = Appraisal(_next_round(view, prompt), _NO_EXPECTATIONS)
    gains = {
        card["id"]: sum(map(appraisal.effect, card["effects"])) - _FLAT_GAS_PRICE * cost
        for card in appraisal.me["corners"]
        if (cost := prompt.choices["corner_gas"][card["id"]])
    }
    worthwhile = sorted((id for id in gains if gains[id] > 0), key=lambda id: -gains[id])
    return prompt.default["corners"] or worthwhile[:1]


def planned_corners(view: Json, prompt: Prompt, events: Sequence[Event]) -> list[str]:
    """Return the Corner cards that do most for their Gas, given the hand and how the bout stands."""
    ahead = _next_round(view, prompt)
    appraisal, stakes = Appraisal(ahead, _NO_EXPECTATIONS), Stakes(ahead, [*events, Event("round", {})])
    attacks = _likely_attacks(view["hand"], view["exchanges"])
    spare: int = appraisal.me["max_gas"] - _OTHER_GAS - sum(card["gas"] for card in attacks)

    def net_worth(cards: Sequence[Json]) -> float:
        gas: int = sum(prompt.choices["corner_gas"][card["id"]] for card in cards)
        price = _SPARE_GAS_PRICE * gas + (_SHORT_GAS_PRICE - _SPARE_GAS_PRICE) * max(0, gas - max(0, spare))
        return sum(_worth(e, appraisal, stakes, attacks) for card in cards for e in card["effects"]) - price

    mine, needed = appraisal.me["corners"], set(prompt.default["corners"])
    sets = (cards for size in range(len(mine) + 1) for cards in combinations(mine, size))
    best = max((cards for cards in sets if needed <= {card["id"] for card in cards}), key=net_worth)
    return [card["id"] for card in best]


def _next_round(view: Json, prompt: Prompt) -> Json:
    """Return the view as the next round starts, with the viewer's recovery done."""
    seats = list(view["seats"])
    me = seats[view["seat"]]
    seats[view["seat"]] = {**me, "condition": me["condition"] + prompt.choices["recovery"]}
    return {**view, "round": view["round"] + 1, "exchange": 1, "seats": seats}


def _likely_attacks(hand: Sequence[Json], exchanges: int) -> list[Json]:
    attacks = [card for card in hand if card["type"] == "technique" and not card["covers"]]
    return [*sorted(attacks, key=lambda card: -card["damage"]), *[_UNKNOWN_CARD] * exchanges][:exchanges]


def _worth(effect: Json, appraisal: Appraisal, stakes: Stakes, attacks: Sequence[Json]) -> float:
    if effect["kind"] == "condition":
        me = appraisal.me
        return float(stakes.health * min(effect["amount"], me["max_condition"] - me["condition"]))
    if effect["only"] and not effect["on_opponent"]:
        helped = sum(effect["only"] in (card["kind"], card["weapon"], card["zone"]) for card in attacks)
        return _LANDS * appraisal.effect({**effect, "only": None}) * helped / len(attacks)
    return _LANDS * appraisal.effect(effect)
