"""Finds one person's names in text that other people typed."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import lru_cache

from rapidfuzz import fuzz

from games.text import fold

# Not `\w`, which would cut a Thai word at each vowel mark.
_WORD = re.compile(r"[^\s!-/:-@\[-`{-~«»‐-‧´ʼ、。・]+")
# Thai, Lao, Burmese, Khmer, Japanese and Chinese put no space around a name.
_UNSPACED = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u4e00-\u9fff]{3}")
_LEAST_LIKENESS = 90
_HINT = 3


@lru_cache(maxsize=20_000)
def _words(text: str) -> tuple[str, ...]:
    """Return the folded words of a text, sorted so that their order makes no difference."""
    return tuple(sorted(_WORD.findall(fold(text))))


def _hints(text: str) -> set[str]:
    """Return the first letters of each place in the text where a name could begin."""
    words = _words(text)
    unspaced = (word for word in words if _UNSPACED.search(word))
    inside = {word[start : start + _HINT] for word in unspaced for start in range(len(word))}
    return {word[:_HINT] for word in words} | inside


class NameFinder:
    """Looks for `names` wherever they stand, and for `aliases` only where an opponent is named.

    An alias such as "The Hammer" may be ordinary words in the name of an event. With `exact`, an
    opponent's name must have the very words of a name or alias in it, and other text is not searched.
    """

    def __init__(self, names: Iterable[str], aliases: Iterable[str], *, exact: bool = False) -> None:
        names = [name for name in names if _words(name)]
        self._exact = exact
        self._called = {words for name in [*names, *aliases] if (words := _words(name))}
        self._in_text = set() if exact else {words for name in names if len(words := _words(name)) > 1}
        self._unspaced = [] if exact else [name for name in names if _UNSPACED.search(name)]
        in_order = (_WORD.findall(fold(name)) for name in names)
        self._by_initial = {tuple(sorted((words[0][0], words[-1]))) for words in in_order if len(words) > 1}
        self.hints = {word[:_HINT] for words in self._called for word in words}
        """How each word of their names begins. Text that names them has one of these among its `_hints`."""

    def is_name(self, text: str) -> bool:
        """Say whether an opponent's name may be theirs: reordered, misspelt, abbreviated or added to."""
        words = _words(text)
        if words in self._called or any(len(name) > 1 and set(name) <= set(words) for name in self._called):
            return True
        if self._exact or not words:
            return False
        return (
            words in self._by_initial
            or any(name in text for name in self._unspaced)
            or any(
                fuzz.ratio(" ".join(name), " ".join(words), score_cutoff=_LEAST_LIKENESS)
                for name in self._called
            )
        )

    def replace(self, text: str, stand_in: str) -> str:
        """Return the text with `stand_in` wherever one of their names stands in it."""
        for unspaced in self._unspaced:
            text = text.replace(unspaced, stand_in)
        for name in sorted(self._in_text, key=lambda words: (-len(words), words)):
            if not set(name) <= set(_words(text)):
                continue
            found = list(_WORD.finditer(text))
            # From the end, so that a replacement does not move the words still to be looked at.
            last = len(found) - 1
            while (first := last - len(name) + 1) >= 0:
                start, end = found[first].start(), found[last].end()
                if _words(text[start:end]) == name:
                    text, last = text[:start] + stand_in + text[end:], first
                last -= 1
        return text


class NameIndex:
    """Holds many people's finders by profile id, so that a text is tried only against the likely ones."""

    def __init__(self, finders: Mapping[int, NameFinder]) -> None:
        self.finders = finders
        self._by_hint = defaultdict(set)
        for pk, finder in finders.items():
            for hint in finder.hints:
                self._by_hint[hint].add(pk)

    def likely(self, *texts: str) -> list[int]:
        """Return the ids of the people whose names may be in these texts."""
        return sorted({pk for text in texts for hint in _hints(text) for pk in self._by_hint.get(hint, ())})
