"""Turns whatever JSON a client sent into a legal choice, or says what is wrong with it."""

import reprlib
from dataclasses import dataclass
from functools import cache
from typing import Any

from games.interface import IllegalAction
from games.text import listed
from games.trading.cards import CornerCard
from games.trading.engine.fighter_state import FighterState
from games.trading.engine.json_shapes import CornerAction, ExchangeAction
from games.trading.engine.prepared_deck import PreparedMove
from games.trading.enums import Place
from games.trading.text.card_text import places_text
from games.translation import Translated, card_name, gettext_noop, in_english, ngettext
from games.translation import gettext as _

_EXCHANGE_FIELDS = ExchangeAction.__optional_keys__
_CORNER_FIELDS = CornerAction.__optional_keys__
_NOTHING: tuple[object, ...] = ([], None)
_SLOTS = Translated(
    {
        "attack": gettext_noop("an attack"),
        "defence": gettext_noop("a defence or counter"),
        "training": gettext_noop("a Training card"),
    }
)
_SHAPES = Translated(
    {
        _EXCHANGE_FIELDS: gettext_noop("A choice for an exchange is an object with any of %(fields)s."),
        _CORNER_FIELDS: gettext_noop("A choice for the Corner Phase is an object with any of %(fields)s."),
    }
)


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


def out_of_place(places: tuple[Place, ...]) -> str:
    return _("It must be played %(places)s.") % {"places": places_text(places)}


def too_dear(cost: int, gas: int) -> str:
    return _("It costs %(cost)d Gas and you have %(gas)d.") % {"cost": cost, "gas": gas}


_stored_out_of_place = cache(in_english(out_of_place))
_stored_too_dear = cache(in_english(too_dear))


def unplayable_reason(move: PreparedMove, side: FighterState) -> str | None:
    """Return why a card cannot be played now, in English, since prompts are cached and stored."""
    if move.banned:
        return move.banned
    if side.place not in move.places:
        return _stored_out_of_place(move.places)
    if move.gas > side.gas:
        return _stored_too_dear(move.gas, side.gas)
    return None


def read_exchange(action: object, side: FighterState) -> ExchangeChoice:
    fields = _fields(action, _EXCHANGE_FIELDS)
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
        raise IllegalAction(
            _("Together those cards cost %(cost)s Gas and you have %(gas)s.") % {"cost": gas, "gas": side.gas}
        )
    discards = [] if fields.get("discard") in _NOTHING else _take_discards(fields, "discard", side, kept, 1)
    return ExchangeChoice(attack, defence, training, discards, gas, kept)


def read_corner(action: object, side: FighterState) -> CornerChoice:
    fields = _fields(action, _CORNER_FIELDS)
    corners, gas = [], 0
    for id in _as_list(fields, "corners"):
        card = side.kit.corners.get(_card_id(id, "corners"))
        if card is None:
            raise IllegalAction(_("You have no Corner card %(id)s.") % {"id": reprlib.repr(id)})
        if card in corners:
            raise IllegalAction(_("Each Corner card may be used once in a Corner Phase."))
        corners.append(card)
        gas += card.gas
    kept = side.hand.copy()
    return CornerChoice(corners, gas, _take_discards(fields, "swap", side, kept, side.swaps), kept)


def _fields(action: object, known: frozenset[str]) -> dict[str, Any]:
    if isinstance(action, dict) and known.issuperset(action):
        return action
    expected = _SHAPES[known] % {"fields": listed(sorted(known))}
    if not isinstance(action, dict):
        raise IllegalAction(expected)
    stray = min(map(str, action.keys() - known))
    raise IllegalAction(
        _("There is no field %(field)s. %(expected)s") % {"field": reprlib.repr(stray), "expected": expected}
    )


def _as_list(fields: dict[str, Any], field: str) -> list[Any]:
    value = fields.get(field)
    if value is None:
        return []
    return value if isinstance(value, list) else [value]


def _card_id(id: object, field: str) -> str:
    if not isinstance(id, str):
        raise IllegalAction(_("In %(field)s, name a card by its id, as text.") % {"field": field})
    return id


def _take(id: Any, field: str, side: FighterState, hand: list[PreparedMove]) -> PreparedMove:
    try:
        move = side.kit.moves[id]
        if not move.is_basic:
            hand.remove(move)
    except (KeyError, TypeError, ValueError):
        raise _not_held(_card_id(id, field), side) from None
    return move


def _not_held(id: str, side: FighterState) -> IllegalAction:
    move = side.kit.moves.get(id)
    if move and move in side.hand:
        text = _("You have no more copies of %(card)s in your hand.")
        return IllegalAction(text % {"card": card_name(move.name)})
    return IllegalAction(_("There is no card %(id)s in your hand.") % {"id": reprlib.repr(id)})


def _play(id: object, slot: str, side: FighterState, hand: list[PreparedMove]) -> PreparedMove:
    move = _take(id, slot, side, hand)
    if move.slot != slot:
        raise IllegalAction(
            _("%(card)s is %(is)s, not %(wanted)s.")
            % {"card": card_name(move.name), "is": _SLOTS[move.slot], "wanted": _SLOTS[slot]}
        )
    if move.banned or move.gas > side.gas or side.place not in move.places:
        raise _unplayable(move, side)
    return move


def _unplayable(move: PreparedMove, side: FighterState) -> IllegalAction:
    reason = move.why_banned() or (
        too_dear(move.gas, side.gas) if side.place in move.places else out_of_place(move.places)
    )
    return IllegalAction(
        _("You cannot play %(card)s. %(reason)s") % {"card": card_name(move.name), "reason": reason}
    )


def _take_discards(
    fields: dict[str, Any], field: str, side: FighterState, hand: list[PreparedMove], most: int
) -> list[PreparedMove]:
    """Take from the hand the cards named to discard or swap. Banned ones do not count towards `most`."""
    moves = []
    counted = 0
    for id in _as_list(fields, field):
        move = _take(id, field, side, hand)
        if move.is_basic:
            raise IllegalAction(
                _("%(card)s is not a card in your hand: it is always there.") % {"card": card_name(move.name)}
            )
        moves.append(move)
        counted += not move.banned
    if counted > most:
        raise IllegalAction(_too_many(field, most) % {"most": most})
    return moves


def _too_many(field: str, most: int) -> str:
    if field == "discard":
        return _("You may discard at most %(most)d card, besides any that the rule set bans.")
    return ngettext(
        "You may swap at most %(most)d card, besides any that the rule set bans.",
        "You may swap at most %(most)d cards, besides any that the rule set bans.",
        most,
    )
