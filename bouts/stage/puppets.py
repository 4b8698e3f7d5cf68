"""Dresses the cards' figure for the ring, and cuts it into pieces that the browser moves bone by bone."""

from collections import defaultdict
from dataclasses import replace
from functools import cache

from bouts.stage.poses import joints_of, moves, pose_tables, poses_json, skeleton_json
from games.interface import Json
from registry.card_art.looks import KitColour, Likeness
from registry.card_art.pictograms.drawings import figure_from
from registry.card_art.pictograms.dressing import KIT_INKS, dressed
from registry.card_art.pictograms.figure import HERO, Figure, FigureColours
from registry.card_art.pictograms.shapes import Ink, Shape, flatten

Bone = tuple[int, int]
"""The numbers of the joints at a bone's two ends."""

# A cooler tone for the blue corner tells whose limb is whose when two figures are tangled.
_BLUE_TONES = ("#c3d3f2", "#8fa1c8")
# A card's colours for these would be lost against the crowd.
_IN_THE_DARK: dict[str, str] = {Ink.HAIR: "#8a6046", Ink.CLOTH: "#41414f"}
_SHIRTS = {
    "referee": "#8d8c9b",
    "doctor": KIT_INKS[KitColour.GREEN][1],
    "red-second": KIT_INKS[KitColour.RED][1],
    "blue-second": KIT_INKS[KitColour.BLUE][1],
}
# The limbs are spread, so that each outline lies along one bone and far from the others.
_SPREAD = {
    "spine": "0,-40 0,-30 0,0",
    "arms": ["14,-27 31,-27 48,-27"] * 2,
    "legs": ["0,23 0,45 10,48"] * 2,
}
_BONES: dict[str, list[Bone]] = {
    "body": [(2, 1), (1, 0), (3, 4)],
    "arm": [(3, 4), (4, 5)],
    "far_arm": [(6, 7), (7, 8)],
    "leg": [(2, 9), (9, 10), (10, 11)],
    "far_leg": [(2, 12), (12, 13), (13, 14)],
}


def as_fighter(figure: Figure, likeness: Likeness) -> Figure:
    """Return the figure with a fighter's look, and the gloves of their discipline."""
    hands = figure_from(pose_tables()[likeness.discipline], 1, HERO).hands
    fighter = dressed(replace(figure, hands=hands), likeness.look)
    colours = replace(fighter.colours, trim=Ink.LIGHT)
    if likeness.look.kit_colour == KitColour.BLUE:
        colours = replace(colours, near=_BLUE_TONES[0], far=_BLUE_TONES[1])
    return replace(fighter, colours=colours)


def _as_official(figure: Figure, role: str) -> Figure:
    """Return the figure as the referee, the doctor or a second, in duller tones than a fighter's."""
    shirt = _SHIRTS[role]
    colours = FigureColours("#a39d98", "#7d7876", Ink.CLOTH, shirt, shirt, shirt, shirt)
    return replace(figure, clothes="shirt", hands="bare", hair="short", colours=colours)


def fighter_puppet(likeness: Likeness) -> Json:
    return _puppet(as_fighter(figure_from(_SPREAD, 1, HERO), likeness))


@cache
def repertoire() -> Json:
    """Return what every stage needs: the poses, how they are used, and the officials."""
    officials = {role: _puppet(_as_official(figure_from(_SPREAD, 1, HERO), role)) for role in _SHIRTS}
    return {"poses": poses_json(), "officials": officials, **moves()}


def _puppet(figure: Figure) -> Json:
    """Return each part's shapes, and the pose in which they were drawn."""
    joints = joints_of(figure)
    parts = {
        part: [_cut(shape, _BONES[part], joints) for shape in shapes]
        for part, shapes in figure.parts().items()
    }
    return {"pose": skeleton_json(figure), "parts": parts}


def _cut(shape: Shape, bones: list[Bone], joints: list[complex]) -> Json:
    """Give each outline of a shape to the bone that is nearest to its middle."""
    pieces: dict[Bone, str] = defaultdict(str)
    for outline in (f"M{each}" for each in shape.path.split("M")[1:]):
        points = flatten(outline)[0]
        middle = sum(points) / len(points)
        _, bone = min((_distance(middle, joints[start], joints[end]), (start, end)) for start, end in bones)
        pieces[bone] += outline
    return {
        "ink": _IN_THE_DARK.get(shape.ink, shape.ink),
        "keyline": shape.keyline,
        "pieces": [{"bone": bone, "path": path} for bone, path in pieces.items()],
    }


def _distance(point: complex, start: complex, end: complex) -> float:
    along = min(1, max(0, ((point - start) / (end - start)).real))
    return abs(point - start - (end - start) * along)
