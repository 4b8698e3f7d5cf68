"""The trading game's fixed values, such as disciplines and tiers, which the registry and decks share."""

from enum import StrEnum
from typing import NamedTuple

from games.translation import Translated, cached_by_language, gettext_noop, pgettext, pgettext_lazy

_SPELLINGS = {"mma": "MMA", "bjj": "BJJ"}


class LabelledEnum(StrEnum):
    """A string enum whose members have a label to show, and can be a Django field's choices."""

    @property
    def english_label(self) -> str:
        return _SPELLINGS.get(self.value) or self.value.replace("_", " ").title()

    @property
    def label(self) -> str:
        """The label in the reader's language. Whatever is stored or exported takes `english_label`."""
        return _label_of(self)

    @classmethod
    def choices(cls) -> list[tuple[str, str]]:
        return [(word.value, pgettext_lazy("label", word.english_label)) for word in cls]


@cached_by_language()
def _label_of(word: LabelledEnum) -> str:
    return pgettext("label", word.english_label)


class Discipline(LabelledEnum):
    BOXING = "boxing"
    KICKBOXING = "kickboxing"
    MUAY_THAI = "muay_thai"
    KYOKUSHIN = "kyokushin"
    LETHWEI = "lethwei"
    TAEKWONDO = "taekwondo"
    MMA = "mma"
    WRESTLING = "wrestling"
    JUDO = "judo"
    BJJ = "bjj"


class Tier(LabelledEnum):
    PROSPECT = "prospect"
    CONTENDER = "contender"
    ELITE = "elite"
    LEGEND = "legend"
    WORLD_CHAMPION = "world_champion"

    @property
    def rank(self) -> int:
        """Return 0 for a Prospect, and so on up to 4 for a World Champion."""
        return list(Tier).index(self)


class RuleSet(LabelledEnum):
    STRIKING = "striking"
    MMA = "mma"
    BOXING = "boxing"
    KYOKUSHIN = "kyokushin"
    LETHWEI = "lethwei"


class CardType(LabelledEnum):
    FIGHTER = "fighter"
    CORNER = "corner"
    TECHNIQUE = "technique"
    TRAINING = "training"
    GEAR = "gear"
    EVENT = "event"


class CrewRole(LabelledEnum):
    HEAD_TRAINER = "head_trainer"
    TRAINER = "trainer"
    CUTMAN = "cutman"
    RING_CREW = "ring_crew"


class TechniqueKind(LabelledEnum):
    STRIKE = "strike"
    GRAPPLE = "grapple"
    SUBMISSION = "submission"
    DEFENCE = "defence"
    COUNTER = "counter"


class Weapon(LabelledEnum):
    """What a Technique is done with. The last three belong to defences."""

    PUNCH = "punch"
    KICK = "kick"
    KNEE = "knee"
    ELBOW = "elbow"
    HEADBUTT = "headbutt"
    CLINCH = "clinch"
    SWEEP = "sweep"
    THROW = "throw"
    SCRAMBLE = "scramble"
    CHOKE = "choke"
    LOCK = "lock"
    BLOCK = "block"
    EVASION = "evasion"
    FRAME = "frame"


class Zone(LabelledEnum):
    """What an attack aims at, and so what a defence must cover."""

    HEAD = "head"
    BODY = "body"
    LEGS = "legs"
    GRAPPLING = "grappling"

    @property
    def noun(self) -> str:
        """The zone as a sentence names it."""
        return _ZONE_NOUNS[self]


_ZONE_NOUNS = Translated(
    {
        Zone.HEAD: gettext_noop("head"),
        Zone.BODY: gettext_noop("body"),
        Zone.LEGS: gettext_noop("legs"),
        Zone.GRAPPLING: gettext_noop("grappling"),
    }
)


class Position(LabelledEnum):
    """Where the bout is."""

    STANDING = "standing"
    CLINCH = "clinch"
    GROUND = "ground"


class Place(LabelledEnum):
    """Where one fighter is: a position, with the ground split into top and bottom."""

    STANDING = "standing"
    CLINCH = "clinch"
    TOP = "top"
    BOTTOM = "bottom"


class EventKind(LabelledEnum):
    VENUE = "venue"
    CROWD = "crowd"
    REFEREE = "referee"
    JUDGING = "judging"


class Stats(NamedTuple):
    """A fighter's six stats, each from 1 to 10."""

    power: int
    speed: int
    technique: int
    defence: int
    stamina: int
    heart: int


STAT_LABELS = Translated(
    {
        "power": gettext_noop("Power"),
        "speed": gettext_noop("Speed"),
        "technique": gettext_noop("Technique"),
        "defence": gettext_noop("Defence"),
        "stamina": gettext_noop("Stamina"),
        "heart": gettext_noop("Heart"),
    }
)
