"""Gathers the stage's poses: those of the cards, and the few of its own in `poses.toml`."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

from games.interface import Json
from registry.card_art.pictograms.drawings import STACK, DrawingData, drawing_tables, figure_from
from registry.card_art.pictograms.figure import HERO, Figure


@cache
def pose_tables() -> dict[str, DrawingData]:
    """Return every drawing that has a figure in it, by its name."""
    return {name: table for name, table in drawing_tables().items() if "spine" in table} | _read("poses.toml")


@cache
def moves() -> dict[str, Any]:
    """Return what `moves.toml` says of stances, strikes, holds and guards."""
    return _read("moves.toml")


def joints_of(figure: Figure) -> list[complex]:
    """Return a figure's joints in the order that `static/js/stage/skeleton.js` gives them."""
    limbs = (*figure.arms, *figure.legs)
    return [figure.head, figure.neck, figure.hip, *(joint for limb in limbs for joint in limb)]


def skeleton_json(figure: Figure) -> Json:
    return {"joints": [[joint.real, joint.imag] for joint in joints_of(figure)], "facing": figure.facing}


def poses_json() -> Json:
    """Return each pose for the browser: its figure, any second one, and the order of their parts."""
    return {
        name: {
            "hero": skeleton_json(figure_from(table, 1, HERO)),
            "foe": skeleton_json(figure_from(table["foe"], -1, HERO)) if "foe" in table else None,
            "stack": table.get("stack", STACK).split(),
        }
        for name, table in pose_tables().items()
    }


def _read(name: str) -> dict[str, Any]:
    return tomllib.loads((files(__package__) / name).read_text(encoding="utf-8"))
