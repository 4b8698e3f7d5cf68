"""Draws the table and the replay of Super Fisto, and reads the form that makes a move."""

from collections.abc import Sequence
from typing import Any

from django.http import QueryDict
from django.utils.translation import gettext, gettext_lazy

from bouts.games.adapter import Screen
from bouts.games.fisto import recent_events
from bouts.games.fisto.board import Board
from bouts.games.fisto.prompts import PromptDisplay, status_line
from bouts.games.scoreline import Gauge, Scoreline, SeatLine
from bouts.services.access import Viewpoint
from games.fisto.engine.views import redraw
from games.interface import Event, Json

_WORDS = ("do", "card", "pile", "chi", "mode", "second")
_NUMBERS = ("target", "position")


class FistoScreen(Screen):
    concede_label = gettext_lazy("Resign")

    def is_still_in(self, viewpoint: Viewpoint, seat: int) -> bool:
        assert viewpoint.view is not None
        return viewpoint.view["places"][seat] is None

    def table(self, viewpoint: Viewpoint, events: Sequence[Event]) -> dict[str, Any]:
        assert viewpoint.view is not None
        board = Board(viewpoint.view, events, viewpoint.names)
        return _board_context(
            viewpoint, board, events, recent_events.since_last_scene(events, viewpoint.number)
        ) | {
            "asking": viewpoint.prompt and PromptDisplay(board, viewpoint.prompt),
            "status": status_line(board),
        }

    def scoreline(self, viewpoint: Viewpoint) -> Scoreline:
        view = viewpoint.view
        assert view is not None
        seats = [SeatLine(gauges=[Gauge(gettext("In hand"), size)]) for size in view["sizes"]]
        return Scoreline(gettext("Turn %(turn)d") % view, seats)

    def action(self, prompt: Json, form: QueryDict) -> object:
        action: dict[str, object] = {name: form[name] for name in _WORDS if form.get(name)}
        action |= {name: _number(str(form[name])) for name in _NUMBERS if form.get(name)}
        if "to" in form:
            action["to"] = [_number(seat) for seat in form.getlist("to")]
        # Only a turn's form has the box for drawing afterwards. A blind play keeps what was ticked there.
        end = prompt["kind"] == "turn" and "draw_afterwards" not in form
        return action | {"end": end, "auto_pass": "auto_pass" in form}

    def replay_pauses(self, events: Sequence[Event]) -> list[int]:
        pauses = [shown for shown, event in enumerate(events, 1) if event.kind == "scene"]
        return [*pauses[:-1], len(events)]

    def replay(self, viewpoint: Viewpoint, events: Sequence[Event], shown: int) -> dict[str, Any]:
        events = events[:shown]
        board = Board(redraw(events, viewpoint.number), events, viewpoint.names)
        return _board_context(viewpoint, board, events, recent_events.since_last_scene(events))


def _board_context(
    viewpoint: Viewpoint, board: Board, events: Sequence[Event], news_from: int
) -> dict[str, Any]:
    return {
        "board": board,
        "others": [(chair, viewpoint.seats[chair.number]) for chair in board.others],
        "lines": recent_events.latest_lines(events, viewpoint.names, news_from),
        "stack": recent_events.latest_stack(board, events),
    }


def _number(text: str) -> int | str:
    """Return the text as a small number if it is one, and otherwise as it is, for the engine to refuse."""
    return int(text) if text.isdecimal() and len(text) < 4 else text
