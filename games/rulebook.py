"""A game's rules in words, as its how-to-play page, its printed rules and the API all give them."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Table:
    """A look-up table in a rulebook. The first cell of each row is its heading."""

    title: str
    header: list[str]
    rows: list[list[str]]


@dataclass(frozen=True, slots=True)
class Topic:
    """A section of a rulebook: its title, its rules as short points, and any tables."""

    key: str
    title: str
    points: list[str]
    tables: Sequence[Table] = ()
