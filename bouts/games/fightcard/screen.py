"""Draws the table and the replay of Fight Card!, and reads the form that plays a turn."""

import json
from collections.abc import Sequence
from itertools import permutations
from typing import Any

from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from bouts.games.adapter import Screen
from bouts.games.fightcard.cues import cast_of, stage_context
from bouts.games.fightcard.table_state import TableState
from bouts.games.scoreline import Gauge, Scoreline, SeatLine
from bouts.services.access import Viewpoint
from bouts.stage.cast import Cast
from games.fightcard.cards import Art, Move
from games.fightcard.engine.scoring import SLOTS, score, stacks_onto_attack
from games.fightcard.text.commentary import describe
from games.interface import Event, Json
from games.text import listed
from games.translation import card_name

SLOT_NUMBERS = range(1, SLOTS + 1)
_CLOSE_FINISH = 4
"""With this much health or less on both sides, one turn could knock either out."""
_HINTS = (
    gettext_noop("Tap three cards in the order you want them played. Each meets the card opposite."),
    gettext_noop(
        "A block stops an attack only in its own slot, at its own level. The middle slot is the busiest."
    ),
    gettext_noop("The two cards you keep stay for next turn, so you can save up a combo."),
    gettext_noop(
        "A stackable boosts the attack straight after it, but if that attack is stopped your whole turn "
        "deals 0."
    ),
)


class FightCardScreen(Screen):
    has_stage = True

    def table(self, viewpoint: Viewpoint, events: Sequence[Event]) -> dict[str, Any]:
        mat = TableState(events)
        context = _table_context(viewpoint, mat, events[-1])
        if viewpoint.seat and viewpoint.view:
            own = mat.halves[viewpoint.seat.number]
            context["laid"] = [own.art.by_id[card] for card in viewpoint.view["row"]]
            context["kept"] = [own.art.by_id[card] for card in viewpoint.view["hand"]]
            if viewpoint.prompt:
                context["forecasts"] = json.dumps(forecasts(own.hand, own.art))
                context["hint"] = _hint(mat, viewpoint.view.get("rules_version", 1))
        return context

    def cast(self, viewpoint: Viewpoint) -> Cast:
        return cast_of(TableState(viewpoint.engine_events()), viewpoint.names)

    def scoreline(self, viewpoint: Viewpoint) -> Scoreline:
        view = viewpoint.view
        assert view is not None
        seats = [
            SeatLine(
                card_name(side["art"]["name"]),
                [Gauge(_("Health"), max(0, side["health"]), view["full_health"])],
            )
            for side in view["sides"]
        ]
        return Scoreline(_("Turn %(turn)d") % view, seats)

    def action(self, prompt: Json, form: QueryDict) -> object:
        cards = [card for number in SLOT_NUMBERS if (card := form.get(f"slot{number}"))]
        return {"cards": cards, "taunt": form.get("taunt") or None}

    def replay_pauses(self, events: Sequence[Event]) -> list[int]:
        """Pause just before each card is turned over, or before the taunts that lead up to the first."""
        return [
            *(
                index
                for index, event in enumerate(events)
                if event.kind in ("taunt", "slot") and events[index - 1].kind != "taunt"
            ),
            len(events),
        ]

    def replay(self, viewpoint: Viewpoint, events: Sequence[Event], shown: int) -> dict[str, Any]:
        return _table_context(viewpoint, TableState(events[:shown]), events[shown - 1])


def _hint(mat: TableState, rules_version: int) -> str | None:
    healths = [half.health for half in mat.halves]
    if not any(healths):
        return _("You are both on exactly zero, so the next blow decides the fight.")
    if rules_version > 1 and max(healths) <= _CLOSE_FINISH:
        return _("Blows land a slot at a time, and the first knockout wins: strike early, or guard early.")
    return _(_HINTS[mat.turn - 1]) if mat.turn <= len(_HINTS) else None


def _table_context(viewpoint: Viewpoint, mat: TableState, last: Event) -> dict[str, Any]:
    """Return the context that the table and a replay share.

    A player's own half is the near one, and a spectator sits behind the red corner.
    """
    near = viewpoint.number or 0
    return {
        **stage_context(mat, last, viewpoint.names),
        "mat": mat,
        "near": mat.halves[near],
        "far": mat.halves[1 - near],
        "near_seat": viewpoint.seats[near],
        "far_seat": viewpoint.seats[1 - near],
        "slot_numbers": SLOT_NUMBERS,
        "lines": [(_reveal_step(event), describe(event, viewpoint.names)) for event in mat.reveal],
    }


def _reveal_step(event: Event) -> int:
    """Return the step of the animation that tells an event: taunts, then each slot, then the damage."""
    if event.kind == "slot":
        return int(event.data["slot"]) + 1
    return 0 if event.kind == "taunt" else SLOTS + 1


def forecasts(hand: Sequence[Move], art: Art) -> dict[str, str]:
    """Say what each way of playing a hand would do, so that the page needs no rules of its own.

    Each key is the ids of a row's three cards, with spaces between.
    """
    return {" ".join(move.id for move in row): _forecast(row, art) for row in permutations(hand, SLOTS)}


def _forecast(row: Sequence[Move], art: Art) -> str:
    best = score(row, [False] * SLOTS, art.combos)
    sentences = [
        _("Deals up to %(damage)s.") % {"damage": best.damage} if best.damage else _("No attack this turn.")
    ]
    if best.damage and best.combo:
        sentences = [
            _("Deals up to %(damage)s, with %(combo)s.")
            % {"damage": best.damage, "combo": best.combo.shown_name}
        ]
    stackables = [
        (move, stacks_onto_attack(row, n)) for n, move in enumerate(row) if move.kind == "stackable"
    ]
    if any(stacks for _move, stacks in stackables):
        sentences.append(_("None if the stack is stopped."))
    if wasted := dict.fromkeys(move.shown_name for move, stacks in stackables if not stacks):
        sentences.append(_("Wastes %(wasted)s.") % {"wasted": listed(wasted)})
    return " ".join(sentences)
