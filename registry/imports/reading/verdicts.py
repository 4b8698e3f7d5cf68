"""Reads a cell that opens with one side of a bout, such as `Ada Reyes won`, `Reyes UD` or `Red by KO`."""

from typing import NamedTuple

from registry.imports.reading import words
from registry.vocabulary import word_list

# A lone letter, as in "A", is as likely to be an ordinary word.
_CORNERS = [
    (word, is_first)
    for name, is_first in (("first_corner", True), ("second_corner", False))
    for word in word_list(name)
    if len(word) > 1
]


class Verdict(NamedTuple):
    """The side that a cell opens with, and what it says of them."""

    is_first: bool
    rest: str


def verdict_in(text: str, first: str, second: str, *, has_corners: bool) -> Verdict | None:
    """Return the side that the text opens with, by their name, by one end of it, or by their corner.

    The rest is nothing, a result or a way to win. Otherwise there is no verdict.
    """
    openings = [(first, True), (second, False)]
    # "Win by KO" is a result, even of a bout with somebody called Win.
    if not words.result_of(text):
        openings += [(end, True) for end in _own_ends(first, second)]
        openings += [(end, False) for end in _own_ends(second, first)]
        openings += _CORNERS if has_corners else []
    found = {
        Verdict(is_first, rest)
        for opening, is_first in openings
        if (rest := _after(opening, text)) is not None
        and (not rest or words.result_of(rest) or words.is_a_way_to_win(rest))
    }
    if len({verdict.is_first for verdict in found}) != 1:
        return None
    return min(found, key=lambda verdict: len(verdict.rest))


def _own_ends(name: str, other: str) -> set[str]:
    """Return the first and last words of a name, unless the other name has them or they are fight words."""
    parts = name.casefold().replace(",", " ").split()
    ends = {*parts[:1], *parts[-1:]} - set(other.casefold().replace(",", " ").split())
    return {end for end in ends if len(end) > 1 and not (words.result_of(end) or words.method_of(end))}


def _after(opening: str, text: str) -> str | None:
    """Return what follows the opening, or None if the text does not open with it."""
    start, rest = text[: len(opening)], text[len(opening) :]
    # Thai puts no space after a word, so only a Latin letter shows that the word goes on.
    goes_on = rest[:1].isascii() and rest[:1].isalnum()
    return (
        rest.lstrip(" ,:-–") if opening and start.casefold() == opening.casefold() and not goes_on else None
    )
