"""The six types of card, and their form as JSON."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, ClassVar

from games.interface import Json
from games.trading.cards.effects import Duration, Effect, effect_from_json
from games.trading.cards.signatures import Signature, signature_from_json
from games.trading.enums import (
    CardType,
    CrewRole,
    Discipline,
    EventKind,
    Place,
    RuleSet,
    Stats,
    TechniqueKind,
    Tier,
    Weapon,
    Zone,
)
from games.translation import card_name


@dataclass(frozen=True, slots=True, kw_only=True)
class BaseCard:
    type: ClassVar[CardType]
    id: str
    name: str
    """The name as it is stored, exported and given by the API, which never changes with language."""
    tier: Tier
    purse: int

    @property
    def shown_name(self) -> str:
        """The name in the reader's language."""
        return card_name(self.name)


@dataclass(frozen=True, slots=True, kw_only=True)
class FighterCard(BaseCard):
    type: ClassVar[CardType] = CardType.FIGHTER
    disciplines: tuple[Discipline, ...]
    """The fighter's disciplines, the main one first."""
    stats: Stats
    house: bool = False
    """Whether this is a fictional fighter from the catalogue, and not a real person."""
    signature: Signature | None = None
    """The ability that a real fighter's record has earned. Version 1 of the rules has none."""

    @property
    def shown_name(self) -> str:
        return self.name


@dataclass(frozen=True, slots=True, kw_only=True)
class CornerCard(BaseCard):
    type: ClassVar[CardType] = CardType.CORNER
    role: CrewRole
    effects: tuple[Effect, ...]
    house: bool = False
    gas: int = 0
    """The Gas that using it takes from the next round."""

    @property
    def shown_name(self) -> str:
        return card_name(self.name) if self.house else self.name


@dataclass(frozen=True, slots=True, kw_only=True)
class TechniqueCard(BaseCard):
    type: ClassVar[CardType] = CardType.TECHNIQUE
    disciplines: tuple[Discipline, ...]
    gas: int
    kind: TechniqueKind
    weapon: Weapon
    zone: Zone | None = None
    """Where an attack or a counter's reply is aimed. None for a plain defence."""
    covers: tuple[Zone, ...] = ()
    """What a defence or counter guards. Empty for an attack."""
    damage: int = 0
    accuracy: int = 0
    guard: int = 0
    positions: tuple[Place, ...] = (Place.STANDING,)
    effects: tuple[Effect, ...] = ()
    opens: bool = False
    """Whether playing it leaves the fighter open, in the next exchange, at the zone that it aims at."""

    @property
    def is_attack(self) -> bool:
        return not self.covers

    @property
    def zones(self) -> tuple[Zone, ...]:
        """Return the zones to show on the card: those it guards, or else the one it attacks."""
        return self.covers or ((self.zone,) if self.zone else ())


@dataclass(frozen=True, slots=True, kw_only=True)
class TrainingCard(BaseCard):
    type: ClassVar[CardType] = CardType.TRAINING
    gas: int
    effects: tuple[Effect, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class GearCard(BaseCard):
    type: ClassVar[CardType] = CardType.GEAR
    effects: tuple[Effect, ...]
    """The Gear's benefit, and then its drawback."""
    gloves: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class EventCard(BaseCard):
    type: ClassVar[CardType] = CardType.EVENT
    kind: EventKind
    effects: tuple[Effect, ...]
    rules: RuleSet | None = None
    """The rule set, which only a venue has."""


FightCard = TechniqueCard | TrainingCard
"""A card that is drawn and played during a bout. It has nothing to do with the game Fight Card!"""
Card = FighterCard | CornerCard | TechniqueCard | TrainingCard | GearCard | EventCard


def is_person(card: Card) -> bool:
    """Return whether the card shows a real person, whose name may later be withdrawn."""
    return isinstance(card, FighterCard | CornerCard) and not card.house


_EVERY_CARD = ("id", "name", "tier", "purse")
_FIELDS_ADDED: Mapping[int, Mapping[type, tuple[str, ...]]] = {
    1: {
        FighterCard: (*_EVERY_CARD, "disciplines", "stats", "house"),
        CornerCard: (*_EVERY_CARD, "role", "effects", "house"),
        TechniqueCard: (
            *(*_EVERY_CARD, "disciplines", "gas", "kind", "weapon", "zone", "covers"),
            *("damage", "accuracy", "guard", "positions", "effects"),
        ),
        TrainingCard: (*_EVERY_CARD, "gas", "effects"),
        GearCard: (*_EVERY_CARD, "effects", "gloves"),
        EventCard: (*_EVERY_CARD, "kind", "effects", "rules"),
        Effect: ("kind", "amount", "only", "when", "lasts", "on_opponent"),
    },
    2: {
        FighterCard: ("signature",),
        Signature: ("id", "name", "moment", "effects"),
        CornerCard: ("gas",),
        TechniqueCard: ("opens",),
    },
}
"""The fields that each rules version added to a card's JSON. A released version's entry never changes."""


def card_to_json(card: Card, version: int | None = None) -> dict[str, Any]:
    """Return the card as JSON, with the fields that a rules version has, or by default with all of them.

    A real person's name is left empty, since what is stored lasts for good.
    """
    data = {"type": card.type.value, **_fields(card, version)}
    if is_person(card):
        data["name"] = ""
    return data


def version_of(fighter: Json) -> int:
    """Return the rules version under which a Fighter card's JSON was written, going by its fields."""
    return max(n for n in _FIELDS_ADDED if fighter.keys() >= set(_field_names(FighterCard, n)))


@cache
def _field_names(kind: type, version: int | None) -> list[str]:
    tables = [added for number, added in _FIELDS_ADDED.items() if version is None or number <= version]
    return [name for added in tables for base in kind.__mro__ for name in added.get(base, ())]


def _fields(value: Card | Effect | Signature, version: int | None) -> dict[str, Any]:
    kind: type = type(value)
    return {name: _plain(getattr(value, name), version) for name in _field_names(kind, version)}


def _plain(value: Any, version: int | None) -> Any:
    if isinstance(value, str):
        return str(value)
    if isinstance(value, tuple):
        return value._asdict() if isinstance(value, Stats) else [_plain(item, version) for item in value]
    return _fields(value, version) if isinstance(value, Effect | Signature) else value


def card_from_json(data: Json) -> Card:
    """Read a card from a setup, a view or a data file. Fields with a default may be left out."""
    common = {"id": data["id"], "name": data["name"], "tier": Tier(data["tier"]), "purse": data["purse"]}
    match CardType(data["type"]):
        case CardType.FIGHTER:
            return FighterCard(
                **common,
                disciplines=tuple(map(Discipline, data["disciplines"])),
                stats=Stats(**data["stats"]),
                house=data["house"],
                signature=signature_from_json(data["signature"]) if data.get("signature") else None,
            )
        case CardType.CORNER:
            return CornerCard(
                **common,
                role=CrewRole(data["role"]),
                effects=_effects(data, Duration.ROUND),
                house=data["house"],
                gas=data.get("gas", 0),
            )
        case CardType.TECHNIQUE:
            return TechniqueCard(
                **common,
                disciplines=tuple(map(Discipline, data["disciplines"])),
                gas=data["gas"],
                kind=TechniqueKind(data["kind"]),
                weapon=Weapon(data["weapon"]),
                zone=Zone(data["zone"]) if data.get("zone") else None,
                covers=tuple(map(Zone, data.get("covers", ()))),
                damage=data.get("damage", 0),
                accuracy=data.get("accuracy", 0),
                guard=data.get("guard", 0),
                positions=tuple(map(Place, data.get("positions", [Place.STANDING]))),
                effects=_effects(data, Duration.EXCHANGE),
                opens=data.get("opens", False),
            )
        case CardType.TRAINING:
            return TrainingCard(**common, gas=data["gas"], effects=_effects(data, Duration.EXCHANGE))
        case CardType.GEAR:
            return GearCard(**common, effects=_effects(data, Duration.BOUT), gloves=data.get("gloves", False))
        case CardType.EVENT:
            return EventCard(
                **common,
                kind=EventKind(data["kind"]),
                effects=_effects(data, Duration.BOUT),
                rules=RuleSet(data["rules"]) if data.get("rules") else None,
            )


def _effects(data: Json, lasts: Duration) -> tuple[Effect, ...]:
    return tuple(effect_from_json(effect, lasts) for effect in data.get("effects", ()))
