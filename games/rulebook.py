"""A game's rules in words, as its how-to-play page, its printed rules and the API all give them."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Topic:
    key: str
    title: str
    points: list[str]
