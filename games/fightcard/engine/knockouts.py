"""Takes a turn's damage off the players' health, and says when that ends the fight."""

from collections.abc import Sequence
from typing import Protocol

from games.fightcard.engine.scoring import SLOTS

Health = tuple[int, int]
Blows = Sequence[int]
"""The damage that one row deals in each slot."""


class KnockoutRule(Protocol):
    def land(self, health: Health, red: Blows, blue: Blows) -> tuple[Health, int]:
        """Return both players' health after these blows, and how many slots' blows landed."""

    def is_out(self, own: int, other: int) -> bool:
        """Return whether a player with this health is knocked out, given the opponent's."""


class AllAtOnce:
    """Rules version 1: the whole turn's damage lands together, and zero is out."""

    def land(self, health: Health, red: Blows, blue: Blows) -> tuple[Health, int]:
        return (health[0] - sum(blue), health[1] - sum(red)), SLOTS

    def is_out(self, own: int, other: int) -> bool:
        return own <= 0


class SlotBySlot:
    """From rules version 2: blows land in order until somebody is out, and only below zero are both out."""

    def land(self, health: Health, red: Blows, blue: Blows) -> tuple[Health, int]:
        reds, blues = health
        for slot in range(SLOTS):
            reds, blues = reds - blue[slot], blues - red[slot]
            if (reds <= 0 or blues <= 0) and (reds or blues):
                return (reds, blues), slot + 1
        return (reds, blues), SLOTS

    def is_out(self, own: int, other: int) -> bool:
        return own < 0 or own == 0 < other


def knockout_rule(version: int) -> KnockoutRule:
    return AllAtOnce() if version == 1 else SlotBySlot()
