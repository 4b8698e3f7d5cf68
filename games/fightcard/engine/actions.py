"""Checks whatever a client sent as its turn."""

from collections.abc import Mapping

from games.fightcard.engine.player_state import PlayerState
from games.fightcard.engine.scoring import SLOTS
from games.interface import IllegalAction
from games.translation import gettext as _


def read_action(action: object, side: PlayerState, taunts: Mapping[str, str]) -> tuple[list[str], str | None]:
    """Return the row of cards and the words of any taunt, or raise IllegalAction with the reason."""
    if not isinstance(action, dict) or not action.keys() <= {"cards", "taunt"}:
        raise IllegalAction(_("A turn is an object with “cards” and, if you like, a “taunt”."))
    cards, taunt = action.get("cards"), action.get("taunt")
    if not isinstance(cards, list) or len(cards) != SLOTS:
        raise IllegalAction(_("Play exactly three cards, one in each slot."))
    for card in cards:
        if not isinstance(card, str) or card not in side.art.by_id:
            raise IllegalAction(_("Name each card by its id, as your hand lists it."))
        held = side.hand.count(card)
        if cards.count(card) > held:
            text = _("You hold only %(count)d %(card)s.") if held else _("You hold no %(card)s.")
            raise IllegalAction(text % {"count": held, "card": side.art.by_id[card].shown_name})
    if taunt is None:
        return cards, None
    if not isinstance(taunt, str) or taunt not in taunts:
        raise IllegalAction(_("Choose one of the listed taunts, or none."))
    return cards, taunts[taunt]
