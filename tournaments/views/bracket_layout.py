"""Laying a bracket out in columns, a readable part at a time."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from tournaments.formats.match import NOBODY, Bracket, Match

TALLEST = 64
"""The most matches in one column, which is all of a 128-player first round."""
_TREES = {
    Bracket.MAIN: [Bracket.MAIN],
    Bracket.THIRD: [Bracket.THIRD],
    Bracket.UPPER: [Bracket.UPPER, Bracket.FINAL],
    Bracket.LOWER: [Bracket.LOWER],
}


@dataclass(frozen=True)
class Column:
    title: str
    matches: Sequence[Match]
    merges: bool
    """Whether each two of its matches feed one in the next column."""


@dataclass(frozen=True)
class Tree:
    """The part of one bracket that a page shows, with what its links to the other parts need."""

    bracket: Bracket
    columns: list[Column]
    rounds: list[str]
    first: int
    """The round in the first column, from 1."""
    part: int
    parts: int

    @property
    def part_numbers(self) -> range:
        return range(1, self.parts + 1)


def is_blank(match: Match) -> bool:
    """Say whether the match has nothing to show, though it keeps its space in the tree."""
    return match.sides == (NOBODY, NOBODY) or (match.bracket == Bracket.LOWER and NOBODY in match.sides)


def trees(matches: Sequence[Match], query: Mapping[str, object]) -> Iterator[Tree]:
    """Yield each of an event's brackets, laid out in columns.

    The query may give each one's first round, as `upper=3`, and its part, as `upper_part=2`.
    """
    for bracket, members in _TREES.items():
        own = sorted(
            (each for each in matches if each.bracket in members), key=lambda m: (m.round, m.position)
        )
        rounds = [list(round) for _, round in groupby(own, key=lambda match: match.round)]
        rounds = [round for round in rounds if not all(map(is_blank, round))]
        if not rounds:
            continue
        first = _chosen(query.get(bracket.value), len(rounds))
        parts = max(1, len(rounds[first - 1]) // TALLEST)
        part = _chosen(query.get(f"{bracket.value}_part"), parts)
        visible = [
            round[(part - 1) * len(round) // parts : part * len(round) // parts]
            for round in rounds[first - 1 :]
            if len(round) >= parts
        ]
        columns = [
            Column(round[0].title, round, 0 < len(following) < len(round))
            for round, following in zip(visible, [*visible[1:], []], strict=True)
        ]
        yield Tree(bracket, columns, [round[0].title for round in rounds], first, part, parts)


def _chosen(given: object, most: int) -> int:
    return next((number for number in range(1, most + 1) if str(number) == given), 1)
