"""Finds known phrases in a cell, whether or not its script puts spaces between words."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Generic, NamedTuple, TypeVar

from games.text import fold

Meaning = TypeVar("Meaning")

_ASCII_MARKS = re.compile(r"[!-/:-@\[-`{-~]")
# Latin, Greek and Cyrillic. A phrase never starts or ends between two such letters.
_LETTER = r"[a-z\u00df-\u00f6\u00f8-\u052f]"
_EDGE = rf"(?:(?<!{_LETTER})|(?!{_LETTER}))"


@lru_cache(maxsize=4096)
def normalised(text: str) -> str:
    """Return the text without differences of case or accents, and with a space for any punctuation."""
    folded = _ASCII_MARKS.sub(" ", fold(text[:300]))
    if not folded.isascii():
        folded = "".join(" " if unicodedata.category(letter)[0] == "P" else letter for letter in folded)
    return " ".join(folded.split())


class PhraseMatch(NamedTuple, Generic[Meaning]):
    """A phrase's meaning, and where in the text it stands."""

    meaning: Meaning
    start: int
    end: int


class Phrases(Generic[Meaning]):
    """Phrases with their meanings, to be looked for in `normalised` text.

    The longest phrase at a place wins, and a space in a phrase is optional: `k o` finds `KO` and `K.O.`.
    """

    def __init__(self, phrases: Mapping[Meaning, Iterable[str]]) -> None:
        known = {normalised(phrase): meaning for meaning, its in phrases.items() for phrase in its}
        self._meanings = {phrase.replace(" ", ""): meaning for phrase, meaning in known.items()}
        longest_first = sorted(known, key=lambda phrase: -len(phrase.replace(" ", "")))
        patterns = (" ?".join(map(re.escape, phrase.split())) for phrase in longest_first)
        self._pattern = re.compile(rf"{_EDGE}(?:{'|'.join(patterns)}){_EDGE}")

    def all_in(self, words: str) -> list[PhraseMatch[Meaning]]:
        """Return the phrases in the text, from left to right."""
        return [
            PhraseMatch(self._meanings[match[0].replace(" ", "")], *match.span())
            for match in self._pattern.finditer(words)
        ]

    def first_in(self, words: str) -> Meaning | None:
        """Return the meaning that the text names first."""
        return next((found.meaning for found in self.all_in(words)), None)

    def whole(self, words: str) -> Meaning | None:
        """Return the meaning of a text that is one phrase and no more."""
        return self._meanings[words.replace(" ", "")] if self._pattern.fullmatch(words) else None
