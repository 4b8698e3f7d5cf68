"""What has just happened in Super Fisto: the latest commentary, and the cards of the latest battle."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from bouts.games.fisto.board import Board
from bouts.games.fisto.card_faces import CardFace
from games.fisto.text.commentary import describe
from games.interface import Event

_LINES = 14


@dataclass(frozen=True)
class CommentaryLine:
    text: str
    new: bool


@dataclass
class BattleStack:
    """The cards of one Fisto battle, or of a play that may yet be countered."""

    cards: list[tuple[str, CardFace]] = field(default_factory=list)
    """Each card with the name of its player, bottom first."""
    fought: bool = False
    winner: str = ""
    turn: int = 0


def latest_lines(events: Sequence[Event], names: Sequence[str], since: int) -> list[CommentaryLine]:
    """Return the latest commentary, oldest first. Lines from the event at index `since` on are new."""
    lines: list[CommentaryLine] = []
    for number in reversed(range(len(events))):
        if text := describe(events[number], names):
            lines.insert(0, CommentaryLine(text, number >= since))
        if len(lines) >= _LINES and number < since:
            break
    return lines


def since_last_scene(events: Sequence[Event], seat: int | None = None) -> int:
    """Return the index from which events are new to a viewer.

    That is where this seat was last asked something, or for a spectator where play last paused.
    """
    scenes = [(number, event.data) for number, event in enumerate(events) if event.kind == "scene"][:-1]
    for number, scene in reversed(scenes):
        responding = scene["question"] == "respond" and scene["active"] != seat
        if seat is None or scene["places"][seat] or scene["deciding"] == seat or responding:
            return number
    return 0


def latest_stack(board: Board, events: Sequence[Event]) -> BattleStack | None:
    """Return the play that is now open to a counter, or else a battle fought within the last round."""
    current, last_battle, turn = BattleStack(), None, 0
    for event in events:
        if event.kind == "scene":
            turn = event.data["turn"]
        elif event.kind == "battle_won":
            current.winner, current.turn = board.names[event.data["winner"]], turn
            last_battle = current
        elif event.kind in ("cast", "attacked", "countered"):
            if event.kind != "countered":
                current = BattleStack()
            if event.kind == "attacked":
                current.cards.append((_("At stake"), board.faces[event.data["victim"]]))
            current.fought = event.kind == "countered"
            current.cards.append((board.names[event.data["seat"]], board.faces[event.data["card"]]))
    if board.view["play"]:
        return current
    return last_battle if last_battle and turn - last_battle.turn <= len(board.names) else None
