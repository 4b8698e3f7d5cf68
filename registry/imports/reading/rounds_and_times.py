"""Finds the round and the time at which a bout ended, in the text of a cell."""

import re
from functools import lru_cache

from games.text import fold
from registry.vocabulary import words_by_meaning

_cached = lru_cache(maxsize=2048)
_MOST_ROUNDS = 300
_ROUND_WORDS = "|".join(re.escape(fold(word)) for word in words_by_meaning("headings")["round"])
_ROUND = re.compile(rf"(?:{_ROUND_WORDS})?\.? ?(\d{{1,3}})(?:\.0+)?(?:st|nd|rd|th)?(?![\d:]|\.\d)")
_MARKED_ROUND = re.compile(
    rf"(?<![\d:])(\d\d?)(?:r(?![a-z])|r(?=t?ko)|回)|(?<![a-z])(?:{_ROUND_WORDS})\.? ?(\d\d?)(?![\d:])"
    r"|(?<![a-z])(?:t?ko|т?ко|rtd|dq|td|sub) ?(\d\d?)(?![\d:-])"
)
_TIME = re.compile(r"(?<![\d:])(\d{1,3})[:'m分] ?([0-5]\d)(?::([0-5]\d))?(?![\d:])( ?am)?")
_ROUND_OR_TIME = re.compile(
    r"\d+分(\d+秒)?|\d+r(終了|(?![a-z])|(?=t?ko))|\d+:\d\d|\b(in )?(r|round )\d+\b|ยก(ที่)? ?\d+", re.IGNORECASE
)


@_cached
def without_round_and_time(text: str) -> str:
    """Return the wording of a method such as `2R 1:10 KO`, without when it happened."""
    return " ".join(_ROUND_OR_TIME.sub(" ", text[:300]).split()).strip(" ,·") or text


@_cached
def round_of(text: str) -> int | None:
    """Return the round in which a bout ended: the 3 of `3 (12)`, `3/12` or `3, 2:10`."""
    words = fold(text[:40])
    if re.fullmatch(r"\d(\.\d+)?e\+?0?[01]", words):
        words = f"{float(words):g}"
    match = _ROUND.match(words)
    return int(match[1]) if match and 0 < int(match[1]) <= _MOST_ROUNDS else None


@_cached
def time_of(text: str) -> str | None:
    """Return the time in the text as M:SS.

    A spreadsheet takes a typed 2:26 for hours and minutes and saves it as 2:26:00, so that is 2:26 too.
    """
    match = _TIME.search(re.sub(r"^(\d{1,2})\.(\d\d)$", r"\1:\2", fold(text[:40])))
    if match is None:
        return None
    first, second, third = int(match[1]), int(match[2]), int(match[3] or 0)
    if match[4] and first == 12:
        first = 0
    if not third:
        return f"{first}:{second:02}"
    return f"{60 * first + second}:{third:02}"


def could_be_whole_minutes(text: str) -> bool:
    """Return whether the time is like 00:03:00: three minutes, or a spreadsheet's form of a typed 0:03."""
    return bool(re.fullmatch(r"0?0:\d\d:00", text))


@_cached
def marked_round(text: str) -> int | None:
    """Return a round that stands among other words: the 3 of `3R 2:10`, `round 3` or `TKO 3 (12)`."""
    match = _MARKED_ROUND.search(fold(text[:200]))
    return int(match[1] or match[2] or match[3]) or None if match else None
