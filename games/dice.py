"""Seeded randomness that gives the same results on every Python version."""

import hashlib
from collections.abc import Sequence
from math import floor
from random import Random
from typing import Any, TypeVar

T = TypeVar("T")


class Dice:
    """One independent stream of random numbers, named by a seed and any labels.

    Everything is built on `Random.random()`, the only method that Python promises to keep stable.
    `floor` rounds as `int` would, and faster.
    """

    __slots__ = ("_random",)

    def __init__(self, seed: str, *labels: str | int) -> None:
        name = "/".join([seed, *map(str, labels)])
        self._random = Random(int.from_bytes(hashlib.sha256(name.encode()).digest())).random

    def below(self, limit: int) -> int:
        """Return a whole number from 0 to `limit` - 1."""
        return floor(self._random() * limit)

    def roll(self, sides: int) -> int:
        """Return a whole number from 1 to `sides`."""
        return floor(self._random() * sides) + 1

    def pick(self, options: Sequence[T]) -> T:
        return options[floor(self._random() * len(options))]

    def shuffle(self, items: list[Any]) -> None:
        random = self._random
        for last in range(len(items) - 1, 0, -1):
            other = floor(random() * (last + 1))
            items[last], items[other] = items[other], items[last]
