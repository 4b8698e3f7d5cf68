"""Reads the drawings from the data files beside this one. `poses.toml` explains the format."""

import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

from registry.card_art.looks import Likeness, Pose
from registry.card_art.pictograms.dressing import dressed
from registry.card_art.pictograms.figure import FOE, HERO, Clothes, Figure, FigureColours, Hands
from registry.card_art.pictograms.shapes import Ink, Shape, burst, disc, flatten, points, trail

ASPECT = 5 / 4
_MARGIN = 1.1
_EMBLEM_MARGIN = 1.36
STACK = "hit far_arm foe.far_arm far_leg foe.far_leg foe.leg foe.body leg body foe.arm arm"

_KITS: Mapping[str, tuple[Clothes, Hands]] = {
    "gloves": ("trunks", "gloves"),
    "mitts": ("trunks", "mitts"),
    "bare": ("trunks", "bare"),
    "singlet": ("vest", "bare"),
    "gi": ("gi", "bare"),
    "shirt": ("shirt", "bare"),
}

DrawingData = Mapping[str, Any]
Subject = str | Likeness
"""What is drawn: a pictogram, by its name, or a real fighter."""


@dataclass(frozen=True, slots=True)
class Drawing:
    """A pictogram's shapes, back to front, and the part of them to show."""

    shapes: tuple[Shape, ...]
    corner: complex
    """The top left corner of the part to show."""
    height: float
    """The height of the part to show, whose width follows from `ASPECT`. Legs may run on below it."""


def drawing(subject: Subject) -> Drawing:
    return _of_likeness(subject) if isinstance(subject, Likeness) else _named(subject)


@cache
def _named(name: str) -> Drawing:
    table = drawing_tables()[name]
    return _scene(table, figure_from(table, 1, HERO) if "spine" in table else None)


@lru_cache(256)
def _of_likeness(likeness: Likeness) -> Drawing:
    stance, pose = drawing_tables()[likeness.discipline], likeness.look.pose
    table = stance if pose == Pose.STANCE else drawing_tables()[pose.replace("_", "-")]
    hands = figure_from(stance, 1, HERO).hands
    return _scene(table, dressed(replace(figure_from(table, 1, HERO), hands=hands), likeness.look))


def _scene(table: DrawingData, hero: Figure | None) -> Drawing:
    shapes = (*_motion(table), *_props(table, "behind"), *_figures(table, hero), *_props(table, "props"))
    return Drawing(shapes, *_frame(shapes, table.get("crop"), _MARGIN if hero else _EMBLEM_MARGIN))


def drawing_names() -> list[str]:
    return list(drawing_tables())


@cache
def drawing_tables() -> dict[str, DrawingData]:
    """Return what the data files say of each drawing, by its name."""
    folder = files(__package__)
    return {
        name: table
        for file in ("poses.toml", "holds.toml", "emblems.toml")
        for name, table in tomllib.loads((folder / file).read_text(encoding="utf-8")).items()
    }


def _motion(table: DrawingData) -> Iterator[Shape]:
    for controls in table.get("trails", ()):
        yield Shape(Ink.FLASH, trail(points(controls), 4), keyline=False)


def _props(table: DrawingData, key: str) -> Iterator[Shape]:
    for ink, path, *width in table.get(key, ()):
        if path.startswith("O"):
            x, y, radius = map(float, path[1:].split())
            path = disc(complex(x, y), radius)
        yield Shape(
            Ink[ink.rstrip("!").upper()], path, width[0] if width else 0, keyline=not ink.endswith("!")
        )


def _figures(table: DrawingData, hero: Figure | None) -> Iterator[Shape]:
    parts = hero.parts() if hero else {}
    if "foe" in table:
        foe = figure_from({"kit": table.get("kit", "gloves"), **table["foe"]}, -1, FOE)
        parts |= {f"foe.{name}": shapes for name, shapes in foe.parts().items()}
    if "hit" in table:
        parts["hit"] = [Shape(Ink.FLASH, burst(points(table["hit"])[0], 13), keyline=False)]
    for name in table.get("stack", STACK).split():
        yield from parts.get(name, ())


def figure_from(table: DrawingData, facing: int, colours: FigureColours) -> Figure:
    """Return the figure that a table describes. It faces the given way unless the table says otherwise."""
    head, neck, hip = points(table["spine"])
    arms, legs = ([points(limb) for limb in table[key]] for key in ("arms", "legs"))
    kit = _KITS[table.get("kit", "gloves")]
    return Figure(
        head, neck, hip, arms, legs, table.get("facing", facing), table.get("arch", 1), *kit, colours
    )


def _frame(shapes: tuple[Shape, ...], crop: float | None, margin: float) -> tuple[complex, float]:
    """Return the top left corner and the height of the box that frames these shapes."""
    shown = [point for shape in shapes for line in flatten(shape.path) for point in line]
    if crop is not None:
        shown = [point for point in shown if point.imag <= crop]
    xs, ys = [point.real for point in shown], [point.imag for point in shown]
    height = max(max(ys) - min(ys), (max(xs) - min(xs)) / ASPECT) * margin
    left = (min(xs) + max(xs) - height * ASPECT) / 2
    top = (min(ys) + max(ys) - height) / 2 if crop is None else crop - height
    return complex(left, top), height
