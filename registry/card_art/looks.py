"""Describes how a fighter with no photo is drawn: the pose, build, hair and kit."""

from collections.abc import Iterator
from typing import NamedTuple

from games.dice import Dice
from games.trading.enums import Discipline, LabelledEnum


class Pose(LabelledEnum):
    """Each is the name of a drawing in `pictograms/poses.toml`, with underscores for its hyphens."""

    STANCE = "stance"
    """This stands for the stance of the fighter's own discipline."""
    VICTORY = "victory"
    FIST_RAISED = "fist_raised"
    FLEX = "flex"
    HIGH_GUARD = "high_guard"
    JAB = "jab"
    CROSS = "cross"
    HOOK = "hook"
    UPPERCUT = "uppercut"
    OVERHAND = "overhand"
    SUPERMAN_PUNCH = "superman_punch"
    ELBOW = "elbow"
    KNEE = "knee"
    FLYING_KNEE = "flying_knee"
    FRONT_KICK = "front_kick"
    HIGH_KICK = "high_kick"
    SIDE_KICK = "side_kick"
    AXE_KICK = "axe_kick"
    FLYING_KICK = "flying_kick"
    GRIP = "grip"
    LEVEL_CHANGE = "level_change"


class Build(LabelledEnum):
    LEAN = "lean"
    ATHLETIC = "athletic"
    POWERFUL = "powerful"
    HEAVY = "heavy"


class Hair(LabelledEnum):
    SHAVED = "shaved"
    SHORT = "short"
    CURLS = "curls"
    BUN = "bun"
    PONYTAIL = "ponytail"
    HEADSCARF = "headscarf"


class Kit(LabelledEnum):
    TRUNKS = "trunks"
    SPORTS_TOP = "sports_top"
    VEST = "vest"
    RASH_GUARD = "rash_guard"
    GI = "gi"


class KitColour(LabelledEnum):
    RED = "red"
    BLUE = "blue"
    GREEN = "green"
    GOLD = "gold"
    ORANGE = "orange"
    PINK = "pink"
    BLACK = "black"
    WHITE = "white"


class Look(NamedTuple):
    """A fighter's drawing. In what an owner has chosen, a part that is left to Ringside is ""."""

    pose: str = ""
    build: str = ""
    hair: str = ""
    kit: str = ""
    kit_colour: str = ""


NO_CHOICE = Look()
LOOK_PARTS: dict[str, type[LabelledEnum]] = dict(
    zip(Look._fields, (Pose, Build, Hair, Kit, KitColour), strict=True)
)


class Likeness(NamedTuple):
    """Everything that decides a fighter's drawing. The discipline gives the stance and the gloves."""

    discipline: Discipline
    look: Look

    @property
    def name(self) -> str:
        """Return a name for the drawing that fits in a URL, and that `likeness_named` reads."""
        return "-".join((self.discipline, *self.look))


_SALUTES = (Pose.STANCE, Pose.VICTORY, Pose.FIST_RAISED, Pose.FLEX)
_PUNCHES = (Pose.JAB, Pose.CROSS, Pose.HOOK, Pose.UPPERCUT, Pose.OVERHAND)
_HOLDS = (Pose.STANCE, Pose.GRIP, Pose.LEVEL_CHANGE)
_MOVES = {
    Discipline.BOXING: (*_PUNCHES, Pose.HIGH_GUARD),
    Discipline.KICKBOXING: (Pose.CROSS, Pose.HOOK, Pose.HIGH_KICK, Pose.FRONT_KICK, Pose.FLYING_KNEE),
    Discipline.MUAY_THAI: (Pose.ELBOW, Pose.KNEE, Pose.FLYING_KNEE, Pose.FRONT_KICK, Pose.HIGH_KICK),
    Discipline.KYOKUSHIN: (Pose.FRONT_KICK, Pose.HIGH_KICK, Pose.AXE_KICK, Pose.KNEE, Pose.SIDE_KICK),
    Discipline.LETHWEI: (Pose.ELBOW, Pose.FLYING_KNEE, Pose.OVERHAND, Pose.UPPERCUT, Pose.KNEE),
    Discipline.TAEKWONDO: (Pose.SIDE_KICK, Pose.AXE_KICK, Pose.FLYING_KICK, Pose.HIGH_KICK, Pose.FRONT_KICK),
    Discipline.MMA: (Pose.SUPERMAN_PUNCH, Pose.OVERHAND, Pose.FLYING_KNEE, Pose.HIGH_KICK, Pose.LEVEL_CHANGE),
    Discipline.WRESTLING: _HOLDS,
    Discipline.JUDO: _HOLDS,
    Discipline.BJJ: _HOLDS,
}
_GI_COLOURS = (KitColour.WHITE, KitColour.BLUE, KitColour.BLACK, KitColour.RED)
_KITS = {
    **dict.fromkeys((Discipline.KYOKUSHIN, Discipline.TAEKWONDO, Discipline.JUDO), (Kit.GI,)),
    Discipline.BJJ: (Kit.GI, Kit.RASH_GUARD),
    Discipline.WRESTLING: (Kit.VEST,),
    Discipline.MMA: (Kit.TRUNKS, Kit.RASH_GUARD),
}


def likeness_of(card_id: str, discipline: Discipline, chosen: Look) -> Likeness:
    """Return what the owner chose, with the rest picked by the card's id from what suits the discipline.

    Nothing is guessed about the person, so a heavy build, long hair and the like appear only by choice.
    """
    dice = Dice(card_id)
    kit = dice.pick(_KITS.get(discipline, (Kit.TRUNKS, Kit.VEST)))
    usual = (
        dice.pick((*_SALUTES, *_MOVES[discipline])),
        dice.pick((Build.LEAN, Build.ATHLETIC, Build.POWERFUL)),
        dice.pick((Hair.SHAVED, Hair.SHORT)),
        kit,
        dice.pick(_GI_COLOURS if kit is Kit.GI else tuple(KitColour)),
    )
    return Likeness(discipline, Look(*(str(own or part) for own, part in zip(chosen, usual, strict=True))))


def likeness_named(name: str) -> Likeness:
    """Return the likeness that has this name. Raise `ValueError` if there is none."""
    discipline, *parts = name.split("-")
    checked = (kind(part).value for kind, part in zip(LOOK_PARTS.values(), parts, strict=True))
    return Likeness(Discipline(discipline), Look(*checked))


def variations(likeness: Likeness, part: str) -> Iterator[tuple[LabelledEnum, Likeness]]:
    """Yield each choice for one part of a look, with the likeness that it would give."""
    for choice in LOOK_PARTS[part]:
        yield choice, likeness._replace(look=likeness.look._replace(**{part: choice.value}))
