"""A game's rules in words, as its how-to-play page, its printed rules and the API all give them."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Table:
    """The first cell of each row is its heading."""

    title: str
    header: list[str]
    rows: list[list[str]]


@dataclass(frozen=True, slots=True)
class Topic:
    key: str
    title: str
    points: list[str]
    tables: Sequence[Table] = ()
