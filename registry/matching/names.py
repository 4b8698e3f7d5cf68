"""Compares the names of people and events as records spell them. Nothing here touches the database."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import Generic, TypeVar

from anyascii import anyascii
from rapidfuzz import fuzz

T = TypeVar("T")

_MOST_WORDS = 12
_MOST_IN_A_GROUP = 25
_ALIKE_WORDS, _ALIKE_NAMES = 75, 88
_cached = lru_cache(maxsize=2**15)
_ASIDE = re.compile(r'\(.*?\)|\[.*?\]|".*?"')
# What the usual ways of writing Russian, Thai, Japanese or Arabic in Latin letters disagree about.
_SPELLINGS = {
    "ks": "x",
    "k": "q c ck",
    "h": "kh",
    "t": "th",
    "s": "z",
    "c": "ch tch sch sh",
    "v": "p ph f w",
    "i": "y j ee",
    "o": "u",
}
_SOUNDS = {spelling: sound for sound, spellings in _SPELLINGS.items() for spelling in spellings.split()}
_SPELLING = re.compile("|".join(sorted(_SOUNDS, key=len, reverse=True)))
_DOUBLED = re.compile(r"([a-z])\1+")
_SILENT = str.maketrans("", "", "aeiouh")


@_cached
def _words(text: str) -> tuple[str, ...]:
    """Return the words in Latin letters, spelt by sound, without a gym or nickname in brackets or quotes."""
    latin = anyascii(text).lower().replace("'", "")
    words = re.findall(r"[a-z]+|[0-9]+", _ASIDE.sub(" ", latin)) or re.findall(r"[a-z]+|[0-9]+", latin)
    by_sound = (_SPELLING.sub(lambda found: _SOUNDS[found[0]], word) for word in words[:_MOST_WORDS])
    return tuple(_DOUBLED.sub(r"\1", word) for word in by_sound)


def _consonants(word: str) -> str:
    return word.translate(_SILENT)


def _words_alike(one: str, other: str) -> bool:
    if one.isdecimal() or other.isdecimal():
        return one == other
    if 1 in (len(one), len(other)):
        return one[0] == other[0]
    consonants = _consonants(one)
    only_vowels_differ = one[0] == other[0] and len(consonants) > 2 and consonants == _consonants(other)
    return only_vowels_differ or fuzz.ratio(one, other) >= _ALIKE_WORDS


def _each_word_is_among(fewer: tuple[str, ...], more: tuple[str, ...]) -> bool:
    left = list(more)
    for word in sorted(fewer, key=len, reverse=True):
        found = word if word in left else next((other for other in left if _words_alike(word, other)), None)
        if found is None:
            return False
        left.remove(found)
    return True


def _numbers(words: tuple[str, ...]) -> set[str]:
    return {word for word in words if word.isdecimal()}


@_cached
def names_alike(one: str, other: str) -> bool:
    """Say whether two names may be one: respelt, transliterated, reordered, or with words added.

    Names that differ in a number, as Harbour 7 and Harbour 9 do, are never alike.
    """
    fewer, more = sorted((_words(one), _words(other)), key=len)
    if not fewer or not _numbers(fewer) <= _numbers(more):
        return one == other
    return _each_word_is_among(fewer, more) or fuzz.ratio("".join(fewer), "".join(more)) >= _ALIKE_NAMES


@_cached
def script_of(name: str) -> str:
    """Return the script that a name begins in, such as LATIN or THAI."""
    return next((unicodedata.name(letter, "?").split()[0] for letter in name if letter.isalpha()), "")


class AlikeNames(Generic[T]):
    """Finds the names that sound like a given one, without comparing it with every name."""

    def __init__(self) -> None:
        self._groups: defaultdict[tuple[str, ...], list[tuple[str, T]]] = defaultdict(list)

    def add(self, name: str, bearer: T) -> None:
        for sound in _sounds(name):
            self._groups[sound].append((name, bearer))

    def like(self, name: str) -> Iterator[T]:
        """Yield the bearers of such names, some of them more than once."""
        for sound in _sounds(name):
            for other, bearer in self._groups.get(sound, [])[-_MOST_IN_A_GROUP:]:
                if names_alike(name, other):
                    yield bearer


def _sounds(name: str) -> list[tuple[str, ...]]:
    """Return the consonants of the whole name, and of each two words of it, which a gym's name leaves be."""
    words = [_consonants(word) for word in _words(name)]
    return list(dict.fromkeys([("".join(words),), *(tuple(sorted(two)) for two in pairwise(words))]))
