"""Turns whatever JSON a client sent into a legal choice, or says what is wrong with it."""

import reprlib
from dataclasses import dataclass
from typing import Any

from games.interface import IllegalAction
from games.text import listed
from games.trading.cards import CornerCard
from games.trading.engine.fighter_state import FighterState
from games.trading.engine.json_shapes import CornerAction, ExchangeAction
from games.trading.engine.prepared_deck import PreparedMove
from games.trading.text.card_text import places_text

_EXCHANGE_FIELDS = ExchangeAction.__optional_keys__
_CORNER_FIELDS = CornerAction.__optional_keys__
_NOTHING: tuple[object, ...] = ([], None)
_SLOTS = {"attack": "an attack", "defence": "a defence or counter", "training": "a Training card"}


@dataclass(slots=True)
class ExchangeChoice:
    """A seat's checked choice for an exchange, and the Gas that it costs."""

    attack: PreparedMove | None
    defence: PreparedMove | None
    training: list[PreparedMove]
    discards: list[PreparedMove]
    gas: int
    kept: list[PreparedMove]
    """The rest of the hand."""

    def as_action(self) -> ExchangeAction:
        return {
            "attack": self.attack.id if self.attack else None,
            "defence": self.defence.id if self.defence else None,
            "training": [move.id for move in self.training],
            "discard": [move.id for move in self.discards],
        }


@dataclass(slots=True)
class CornerChoice:
    """A seat's checked choice for a Corner Phase."""

    corners: list[CornerCard]
    gas: int
    """The Gas that those take from the next round."""
    swaps: list[PreparedMove]
    kept: list[PreparedMove]

    def as_action(self) -> CornerAction:
        return {"corners": [card.id for card in self.corners], "swap": [move.id for move in self.swaps]}


def unplayable_reason(move: PreparedMove, side: FighterState) -> str | None:
    if move.banned:
        return move.banned
    if side.place not in move.places:
        return f"It must be played {places_text(move.places)}."
    if move.gas > side.gas:
        return f"It costs {move.gas} Gas and you have {side.gas}."
    return None


def read_exchange(action: object, side: FighterState) -> ExchangeChoice:
    fields = _fields(action, _EXCHANGE_FIELDS, "an exchange")
    kept = side.hand.copy()
    attack = defence = None
    gas = 0
    if (id := fields.get("attack")) is not None:
        attack = _play(id, "attack", side, kept)
        gas += attack.gas
    if (id := fields.get("defence")) is not None:
        defence = _play(id, "defence", side, kept)
        gas += defence.gas
    training = []
    if fields.get("training") not in _NOTHING:
        for id in _as_list(fields, "training"):
            training.append(_play(id, "training", side, kept))
            gas += training[-1].gas
    if gas > side.gas:
        raise IllegalAction(f"Together those cards cost {gas} Gas and you have {side.gas}.")
    discards = [] if fields.get("discard") in _NOTHING else _take_discards(fields, "discard", side, kept, 1)
    return ExchangeChoice(attack, defence, training, discards, gas, kept)


def read_corner(action: object, side: FighterState) -> CornerChoice:
    fields = _fields(action, _CORNER_FIELDS, "the Corner Phase")
    corners, gas = [], 0
    for id in _as_list(fields, "corners"):
        card = side.kit.corners.get(_card_id(id, "corners"))
        if card is None:
            raise IllegalAction(f"You have no Corner card {reprlib.repr(id)}.")
        if card in corners:
            raise IllegalAction("Each Corner card may be used once in a Corner Phase.")
        corners.append(card)
        gas += card.gas
    kept = side.hand.copy()
    return CornerChoice(corners, gas, _take_discards(fields, "swap", side, kept, side.swaps), kept)


def _fields(action: object, known: frozenset[str], phase: str) -> dict[str, Any]:
    if isinstance(action, dict) and known.issuperset(action):
        return action
    expected = f"A choice for {phase} is an object with any of {listed(sorted(known))}."
    if not isinstance(action, dict):
        raise IllegalAction(expected)
    stray = min(map(str, action.keys() - known))
    raise IllegalAction(f"There is no field {reprlib.repr(stray)}. {expected}")


def _as_list(fields: dict[str, Any], field: str) -> list[Any]:
    value = fields.get(field)
    if value is None:
        return []
    return value if isinstance(value, list) else [value]


def _card_id(id: object, field: str) -> str:
    if not isinstance(id, str):
        raise IllegalAction(f"In {field}, name a card by its id, as text.")
    return id


def _take(id: object, field: str, side: FighterState, hand: list[PreparedMove]) -> PreparedMove:
    move = side.kit.moves.get(id if isinstance(id, str) else _card_id(id, field))
    if move and move.is_basic:
        return move
    if move and move in hand:
        hand.remove(move)
        return move
    if move and move in side.hand:
        raise IllegalAction(f"You have no more copies of {move.name} in your hand.")
    raise IllegalAction(f"There is no card {reprlib.repr(id)} in your hand.")


def _play(id: object, slot: str, side: FighterState, hand: list[PreparedMove]) -> PreparedMove:
    move = _take(id, slot, side, hand)
    if move.slot != slot:
        raise IllegalAction(f"{move.name} is {_SLOTS[move.slot]}, not {_SLOTS[slot]}.")
    if move.banned or move.gas > side.gas or side.place not in move.places:
        raise IllegalAction(f"You cannot play {move.name}. {unplayable_reason(move, side)}")
    return move


def _take_discards(
    fields: dict[str, Any], field: str, side: FighterState, hand: list[PreparedMove], most: int
) -> list[PreparedMove]:
    """Take from the hand the cards named to discard or swap. Banned ones do not count towards `most`."""
    moves = []
    counted = 0
    for id in _as_list(fields, field):
        move = _take(id, field, side, hand)
        if move.is_basic:
            raise IllegalAction(f"{move.name} is not a card in your hand: it is always there.")
        moves.append(move)
        counted += not move.banned
    if counted > most:
        cards = "1 card" if most == 1 else f"{most} cards"
        raise IllegalAction(f"You may {field} at most {cards}, besides any that the rule set bans.")
    return moves
