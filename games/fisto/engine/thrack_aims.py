"""What must be declared with each Thrack: its mode, its target and its second card."""

from collections.abc import Sequence
from typing import Any

from games.fisto import cards
from games.fisto.engine.piles import CHI, PHYSICS, private_key
from games.fisto.engine.table import FistoTable

Aim = dict[str, list[Any]]

SHOWN = "shown"
"""Given as the second card of a Reverse, this stands for the card that the caster showed."""
PILE_KINDS = {cards.THUMB_NA: CHI, cards.SLIP_NA: PHYSICS}

_SECOND_TYPES = {
    cards.LANDO: ("chibi", "fisto", "physics", "chi", "snoop"),
    cards.CHI_POOL: ("chibi",),
    cards.THUMB_NA: ("chibi",),
    cards.SLIP_NA: ("physics",),
    cards.FOB_OFF: ("chibi", "thrack", "fisto", "physics", "chi", "snoop"),
}


def aims(
    table: FistoTable, seat: int, thrack: str, spare: Sequence[str], *, shown: bool = False
) -> list[Aim]:
    """Return the ways to aim a Thrack, of which there are none if it cannot be cast.

    `spare` has one of each card that is left to go with it, in the order of the deck list.
    """
    if thrack == cards.KABLOOEY:
        return [{}]
    if thrack == cards.HOOGEY_WA:
        return [{"target": table.opponents(seat)}]
    if thrack == cards.PINCHY:
        targets = [other for other in table.opponents(seat) if table.players[other].hand]
        return [{"target": targets}] if targets else []
    seconds = list(filter(table.of_types(*_SECOND_TYPES[thrack]).__contains__, spare))
    if shown:
        seconds.append(SHOWN)
    if thrack == cards.LANDO:
        if table.players[seat].locked_until and cards.STALKING in seconds:
            seconds.remove(cards.STALKING)
        return [{"second": [*seconds, None]}]
    if thrack in PILE_KINDS:
        return _pile_aims(table, seat, PILE_KINDS[thrack], seconds)
    if not seconds:
        return []
    if thrack == cards.FOB_OFF:
        return [{"second": seconds, "target": table.opponents(seat)}]
    return [{"second": seconds}]


def _pile_aims(table: FistoTable, seat: int, kind: str, seconds: list[str]) -> list[Aim]:
    owners: list[int] = []
    others: list[int] = []
    for each in table.clockwise(seat):
        (owners if private_key(kind, each) in table.piles else others).append(each)
    found: list[Aim] = []
    for mode, seats in (("create", others), ("steal", [] if seat in owners else owners), ("destroy", owners)):
        needs_second = kind == CHI or mode == "create"
        if seats and not needs_second:
            found.append({"mode": [mode], "target": seats})
        elif seats and seconds:
            found.append({"mode": [mode], "target": seats, "second": seconds})
    return found
