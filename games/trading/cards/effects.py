"""The effects that a card can have: what each changes, when it happens and how long it lasts."""

from dataclasses import dataclass
from enum import StrEnum
from typing import TypedDict

from games.interface import Json


class EffectKind(StrEnum):
    # Modifiers of a fighter's attacks. `only` may name a weapon, a zone or a kind of Technique.
    ACCURACY = "accuracy"
    DAMAGE = "damage"
    KNOCKDOWN = "knockdown"
    CUT = "cut"
    PIERCE = "pierce"
    FINISH = "finish"
    SCORE = "score"
    OPENING = "opening"
    # Modifiers of the fighter. For COVER, `only` is the zone that is covered as well.
    GUARD = "guard"
    COVER = "cover"
    SPEED = "speed"
    MAX_GAS = "max_gas"
    MAX_CONDITION = "max_condition"
    RECOVERY = "recovery"
    SWAPS = "swaps"
    STAND_UP = "stand_up"
    # Things that happen once. For MOVE, `only` is the place where the fighter ends up.
    CONDITION = "condition"
    GAS = "gas"
    CLOSE_CUT = "close_cut"
    CONTROL = "control"
    MOVE = "move"


class Trigger(StrEnum):
    PLAYED = "played"
    CLEAN = "clean"
    LANDED = "landed"
    """The attack was clean or partial."""
    MISSED = "missed"
    STOPPED = "stopped"
    """An attack that this defence or counter covers missed."""


class Duration(StrEnum):
    EXCHANGE = "exchange"
    NEXT = "next"
    """The effect holds during the next exchange, if the round has one."""
    ROUND = "round"
    BOUT = "bout"


@dataclass(frozen=True, slots=True)
class Effect:
    """One thing that a card does. `EffectKind` says what `only` means for each kind."""

    kind: EffectKind
    amount: int = 0
    only: str | None = None
    when: Trigger = Trigger.PLAYED
    lasts: Duration = Duration.EXCHANGE
    on_opponent: bool = False


class EffectJson(TypedDict):
    kind: EffectKind
    amount: int
    only: str | None
    when: Trigger
    lasts: Duration
    on_opponent: bool


def effect_from_json(data: Json, lasts: Duration = Duration.EXCHANGE) -> Effect:
    return Effect(
        kind=EffectKind(data["kind"]),
        amount=data.get("amount", 0),
        only=data.get("only"),
        when=Trigger(data.get("when", Trigger.PLAYED)),
        lasts=Duration(data.get("lasts", lasts)),
        on_opponent=data.get("on_opponent", False),
    )
