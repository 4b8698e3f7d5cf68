from collections.abc import Sequence
from typing import Any

from django.http import QueryDict

from bouts.games.adapter import Screen
from bouts.games.fisto import recent_events
from bouts.games.fisto.board import Board
from bouts.games.fisto.prompts import Asking, status
from bouts.services.access import Sight
from games.fisto.engine.views import redraw
from games.interface import Event, Json

_WORDS = ("do", "card", "pile", "chi", "mode", "second")
_NUMBERS = ("target", "position")


class FistoScreen(Screen):
    concede_label = "Resign"

    def is_still_in(self, sight: Sight, seat: int) -> bool:
        assert sight.view is not None
        return sight.view["places"][seat] is None

    def table(self, sight: Sight, events: Sequence[Event]) -> dict[str, Any]:
        assert sight.view is not None
        board = Board(sight.view, events, sight.names)
        return _drawn(sight, board, events, recent_events.since_last_scene(events, sight.number)) | {
            "asking": sight.prompt and Asking(board, sight.prompt),
            "status": status(board),
        }

    def action(self, prompt: Json, form: QueryDict) -> object:
        action: dict[str, object] = {name: form[name] for name in _WORDS if form.get(name)}
        action |= {name: _number(str(form[name])) for name in _NUMBERS if form.get(name)}
        if "to" in form:
            action["to"] = [_number(seat) for seat in form.getlist("to")]
        # Only a turn's form has the box. A blind play goes on by what was ticked when its card was picked.
        end = prompt["kind"] == "turn" and "draw_afterwards" not in form
        return action | {"end": end, "auto_pass": "auto_pass" in form}

    def moments(self, events: Sequence[Event]) -> list[int]:
        pauses = [shown for shown, event in enumerate(events, 1) if event.kind == "scene"]
        return [*pauses[:-1], len(events)]

    def replay(self, sight: Sight, events: Sequence[Event], shown: int) -> dict[str, Any]:
        events = events[:shown]
        board = Board(redraw(events, sight.number), events, sight.names)
        return _drawn(sight, board, events, recent_events.since_last_scene(events))


def _drawn(sight: Sight, board: Board, events: Sequence[Event], news_from: int) -> dict[str, Any]:
    return {
        "board": board,
        "others": [(chair, sight.seats[chair.number]) for chair in board.others],
        "lines": recent_events.latest_lines(events, sight.names, news_from),
        "stack": recent_events.latest_stack(board, events),
    }


def _number(text: str) -> int | str:
    """Anything else is left for the engine to refuse."""
    return int(text) if text.isdecimal() and len(text) < 4 else text
