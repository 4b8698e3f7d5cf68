"""Finds one person's names in text that other people typed."""

import re
from collections.abc import Iterable
from functools import lru_cache

from rapidfuzz import fuzz

from games.text import fold

# Not `\w`, which would cut a Thai word at each vowel mark.
_WORD = re.compile(r"[^\s!-/:-@\[-`{-~«»‐-‧´ʼ、。・]+")
# Thai, Lao, Burmese, Khmer, Japanese and Chinese put no space around a name.
_UNSPACED = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u4e00-\u9fff]{3}")
_LEAST_LIKENESS = 90


@lru_cache(maxsize=20_000)
def _words(text: str) -> tuple[str, ...]:
    """Return the folded words of a text, sorted so that their order makes no difference."""
    return tuple(sorted(_WORD.findall(fold(text))))


class NameFinder:
    """Looks for `names` wherever they stand, and for `aliases` only where an opponent is named.

    An alias such as "The Hammer" may be ordinary words in the name of an event. With `exact`, an
    opponent's name must have the very words of a name or alias, and other text is not searched.
    """

    def __init__(self, names: Iterable[str], aliases: Iterable[str], *, exact: bool = False) -> None:
        names = [name for name in names if _words(name)]
        self._exact = exact
        self._called = {words for name in [*names, *aliases] if (words := _words(name))}
        self._in_text = set() if exact else {words for name in names if len(words := _words(name)) > 1}
        self._unspaced = [] if exact else [name for name in names if _UNSPACED.search(name)]
        in_order = (_WORD.findall(fold(name)) for name in names)
        self._by_initial = {tuple(sorted((words[0][0], words[-1]))) for words in in_order if len(words) > 1}

    def is_name(self, text: str) -> bool:
        """Say whether an opponent's name may be theirs: reordered, misspelt, abbreviated or added to."""
        words = _words(text)
        if words in self._called:
            return True
        if self._exact or not words:
            return False
        return (
            words in self._by_initial
            or any(name in text for name in self._unspaced)
            or any(len(name) > 1 and set(name) <= set(words) for name in self._called)
            or any(
                fuzz.ratio(" ".join(name), " ".join(words), score_cutoff=_LEAST_LIKENESS)
                for name in self._called
            )
        )

    def replace(self, text: str, stand_in: str) -> str:
        """Return the text with `stand_in` wherever one of their names stands in it."""
        for name in self._unspaced:
            text = text.replace(name, stand_in)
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
