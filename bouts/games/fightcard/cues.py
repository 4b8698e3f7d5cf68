"""Turns Fight Card!'s stored events into cues for the stage, and casts its two arts."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from bouts.games.fightcard.table_state import TableState
from bouts.stage.cast import Actor, Cast
from bouts.stage.cues import Cue, cue_region
from bouts.stage.poses import moves, pose_tables
from games.fightcard.cards import Move
from games.fightcard.text.commentary import ENDINGS
from games.interface import Event, Json
from games.trading.enums import Discipline
from games.translation import card_name
from registry.card_art.looks import NO_CHOICE, likeness_of

# These keep the blows in step with the cards, which `fightcard-table.css` turns over.
_BEFORE_THE_FIRST_MS, _SLOT_MS = 560, 800
_RESULTS = {"landed": "clean", "blocked": "stopped", "dodged": "stopped"}
_FINISHES = {
    "knockout": "count-out",
    "double_knockout": "count-out",
    "concession": "towel",
    "forfeit": "walk-out",
}


def stage_context(mat: TableState, last: Event, names: Sequence[str]) -> dict[str, Any]:
    """Return the cues of the latest reveal, and the cast, which only a whole page draws."""
    cues = cue_region(f"turn-{mat.revealed_turn}", cues_of(mat, last), "standing")
    return {"cues": cues, "cast": partial(cast_of, mat, names)}


def cast_of(mat: TableState, names: Sequence[str]) -> Cast:
    likenesses = (likeness_of(half.art.id, Discipline(half.art.id), NO_CHOICE) for half in mat.halves)
    return Cast([Actor(*each) for each in zip(names, likenesses, strict=True)])


def cues_of(mat: TableState, last: Event) -> list[Cue]:
    """Return the cues of the latest reveal or else the walk-in, and of the ending if `last` is that."""
    cues: list[Cue] = [{"do": "walk-in"}, {"do": "round"}]
    if mat.revealed_turn:
        cues = [{"do": "circle", "poses": [None, None], "ms": _BEFORE_THE_FIRST_MS}]
    for event in mat.reveal:
        data = event.data
        if event.kind == "slot":
            played = [half.row[data["slot"]].move for half in mat.halves]
            cues += _slot(played, data["plays"])
        elif event.kind == "combo":
            cues.append(
                {
                    "do": "flourish",
                    "seat": data["seat"],
                    "text": f"{card_name(data['name'])} +{data['bonus']}",
                }
            )
    return cues + _finish(last.data) if last.kind == "end" else cues


def _slot(played: Sequence[Move], plays: Sequence[Json]) -> list[Cue]:
    seats = [seat for seat, play in enumerate(plays) if play["result"] in _RESULTS]
    cues = [_attack(seat, played[seat], plays[seat], played[1 - seat]) for seat in seats]
    cues = cues or [{"do": "circle", "poses": [_pose(move) for move in played]}]
    return [cue | {"ms": _SLOT_MS // len(cues)} for cue in cues]


def _attack(seat: int, move: Move, play: Json, facing: Move) -> Cue:
    return {
        "do": "strike" if move.picture in moves()["strikes"] else "grapple",
        "seat": seat,
        "pose": move.picture,
        "zone": "head" if move.level == "high" else "legs" if move.picture == "low-kick" else "body",
        "result": _RESULTS[play["result"]],
        "damage": play["damage"],
        "guard": facing.picture if facing.kind in ("block", "dodge") else None,
    }


def _pose(move: Move) -> str | None:
    """Return the pose of a card that throws nothing. Some stackables show an emblem, which is no pose."""
    if move.kind == "attack":
        return None
    return move.picture if move.picture in pose_tables() else "flex"


def _finish(data: Json) -> list[Cue]:
    winner, ending = data["winner"], data["ending"]
    losers = [seat for seat in (0, 1) if seat != winner]
    finish = (
        {"do": _FINISHES[ending], "seats": losers} if ending in _FINISHES else {"do": "bell", "last": True}
    )
    return [finish, {"do": "verdict", "winner": winner, "text": ENDINGS[ending]}]
