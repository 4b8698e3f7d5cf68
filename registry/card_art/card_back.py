"""Holds what the back of a person's card shows, as plain values that another process can draw from.

`registry.public.backs` fills it in, and nothing else decides what is on a back.
"""

from typing import NamedTuple


class Figure(NamedTuple):
    """A number or a few words from a career, with its label."""

    label: str
    value: str


class WinsBy(NamedTuple):
    """How a fighter's wins came. They add up to all the wins."""

    knockout: int = 0
    submission: int = 0
    decision: int = 0
    other: int = 0
    """These include the wins whose method is not known."""


class BackLine(NamedTuple):
    """One row of the list on a back: a fight, a block of attested bouts, or a fighter cornered."""

    result: str
    """This is a `FightResult` for a fight, and otherwise ""."""
    mark: str
    """A few characters that lead the row, such as "W"."""
    name: str
    how: str
    when: str = ""
    where: str = ""


class CardBack(NamedTuple):
    """A career in brief. A part that the person has nothing for is empty."""

    home: str
    """The gym and the country."""
    figures: tuple[Figure, ...]
    wins_by: WinsBy | None
    titles: tuple[str, ...]
    signature: str
    signature_why: str
    heading: str
    lines: tuple[BackLine, ...]
