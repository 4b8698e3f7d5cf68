"""The face-up piles, and their keys: `chi` is the main Chi-Pile and `chi-2` is seat 2's own."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Final

from games.fisto.cards import NIGHTMIRROR, SHADOW, active_physics
from games.fisto.engine.setup import SEATS
from games.translation import Translated, gettext_noop
from games.translation import gettext as _

CHI: Final = "chi"
PHYSICS: Final = "physics"
FACTORY: Final = "factory"
"""This pile holds only what lies face up on the Factory, which is Stalking Snoop or nothing."""
DUSTBIN: Final = "dustbin"
MAIN_PILES: Final = (CHI, PHYSICS, FACTORY, DUSTBIN)

_NAMES = Translated(
    {
        CHI: gettext_noop("Chi-Pile"),
        PHYSICS: gettext_noop("Physics pile"),
        FACTORY: gettext_noop("Factory"),
        DUSTBIN: gettext_noop("Dustbin"),
    }
)


@dataclass(slots=True)
class Pile:
    cards: list[str] = field(default_factory=list)
    """The cards' ids, bottom first."""
    laid_on: dict[int, int] = field(default_factory=dict)
    """For the Physics card at each height, the turn on which it was played."""

    def in_force(self) -> list[tuple[int, str]]:
        """Return each active Physics card with the turn on which it was played, oldest first."""
        cards = self.cards
        if not cards or cards[-1] == SHADOW:
            return []
        heights = range(0 if cards[-1] == NIGHTMIRROR else len(cards) - 1, len(cards))
        return [(self.laid_on.get(height, 0), cards[height]) for height in heights if cards[height] != SHADOW]


@cache
def private_key(kind: str, seat: int) -> str:
    """Return the key of a seat's private Chi-Pile or Physics pile."""
    return f"{kind}-{seat}"


PHYSICS_KEYS: Final = frozenset([PHYSICS, *(private_key(PHYSICS, seat) for seat in range(SEATS[-1]))])
"""The key of every Physics pile that a table could have."""


def kind_of(key: str) -> str:
    return key.partition("-")[0]


@cache
def owner_of(key: str) -> int | None:
    """Return the seat that owns a private pile, or None for a main pile."""
    seat = key.partition("-")[2]
    return int(seat) if seat else None


def physics_affecting(seat: int, piles: Mapping[str, Sequence[str]]) -> list[str]:
    """Return the Physics cards in force for a seat, given the piles of a view."""
    return active_physics(piles[PHYSICS]) + active_physics(piles.get(private_key(PHYSICS, seat), ()))


def kind_name(key: str) -> str:
    return _NAMES[kind_of(key)]


def pile_name(key: str, names: Sequence[str]) -> str:
    owner = owner_of(key)
    if owner is None:
        return _("the %(pile)s") % {"pile": kind_name(key)}
    return _("%(owner)s’s private %(pile)s") % {"owner": names[owner], "pile": kind_name(key)}
