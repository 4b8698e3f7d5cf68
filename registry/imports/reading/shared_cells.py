"""Takes apart the cells in which record sites put two facts, such as an event and its date."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache

from django.conf import settings
from django.utils.translation import override
from django_countries import countries

from registry import vocabulary
from registry.careers.dates import ShortYears, UnclearDate, readings
from registry.imports.reading import words
from registry.imports.reading.phrases import normalised

_RECORD = r"\d{1,3} ?[-–] ?\d{1,3}(?: ?[-–] ?\d{1,3}){0,2}(?:,? ?\(?\d+ ?NC\)?)?|\d{1,3} \d{1,3} \d{1,3}"
_MARK_BEFORE_NAME = re.compile(r"^(?:\*+|#\d{1,3} |\(i?c\) )+", re.IGNORECASE)
_MARK_AFTER_NAME = re.compile(
    rf"(?: ?[(\[](?:i?c|debut|#\d{{1,3}}|{_RECORD})[)\]]|(?:^| )(?:{_RECORD}|#\d{{1,3}})| ?\*{{1,5}})$",
    re.IGNORECASE,
)
_MOST_MARKS = 4
_BETWEEN_WORDS = vocabulary.word_list("beats") + vocabulary.word_list("versus")
_BETWEEN_NAMES = re.compile(
    " ({})\\.? ".format("|".join(sorted(map(re.escape, _BETWEEN_WORDS), key=len, reverse=True))),
    re.IGNORECASE,
)
_DATES_AT_THE_END = [
    re.compile(rf"{pattern}$")
    for pattern in (
        r"\d{4}[-./]\d\d?[-./]\d\d?",
        r"(?<!\d)\d\d?[-./]\d\d?[-./]\d{4}",
        r"[A-Z][a-z]{2,8}\.?(?: ?/ ?| )\d\d?(?: ?[/,] ?| )\d{4}",
        r"(?<!\d)\d\d? \w{3,9}\.? \d{4}",
    )
]


@lru_cache(maxsize=4096)
def is_a_date(text: str) -> bool:
    """Return whether the text is a date that no count or score could be taken for."""
    if not re.search(r"\d{4}|\d[-/.]\w+[-/.]\d\d", text) or (text.isdecimal() and len(text) > 4):
        return False
    try:
        return bool(readings(text, ShortYears.COMMON))
    except UnclearDate:
        return False


def split_date(lines: Sequence[str]) -> tuple[str, str]:
    """Return the date that has a line of its own or ends the cell, if there is one, and the other text."""
    for index, line in reversed(list(enumerate(lines))):
        if len(lines) > 1 and is_a_date(line):
            return line, " ".join((*lines[:index], *lines[index + 1 :]))
    text = " ".join(lines)
    for pattern in _DATES_AT_THE_END:
        if (found := pattern.search(text, max(0, len(text) - 40))) and is_a_date(found[0]):
            return found[0], text[: found.start()].rstrip(" ,-–")
    return "", text


def name_of(text: str) -> str:
    """Return the name without a champion's mark, a rank or a record. It is empty when nobody knows it."""
    name = _MARK_BEFORE_NAME.sub("", text[:300])
    for _ in range(_MOST_MARKS):
        name, found = _MARK_AFTER_NAME.subn("", name)
        if not found:
            break
    is_a_given_name = name in ("Na", "Nan", "Nil")
    return "" if words.is_blank(name) and not is_a_given_name else name


def split_name(lines: Sequence[str]) -> tuple[str, str]:
    """Return the name in a cell of several lines, and whatever else it holds, such as a gym."""
    lines = [line for line in lines if name_of(line)]
    if len(lines) > 1 and normalised(lines[0]) in _country_names() and " " in lines[1]:
        lines = lines[1:]
    # A single word is the first half of a name that was wrapped.
    if len(lines) > 1 and " " not in lines[0] and " " not in lines[1] and lines[1][0].isalpha():
        lines = [f"{lines[0]} {lines[1]}", *lines[2:]]
    return (lines[0], " ".join(lines[1:])) if lines else ("", "")


@cache
def _country_names() -> set[str]:
    with override(settings.LANGUAGE_CODE):
        return {normalised(name) for code, english in countries for name in (english, countries.alpha3(code))}


def split_bout(lines: Sequence[str]) -> tuple[str, str, str] | None:
    """Return the two names of `A vs. B`, `A def. B` or a cell of two lines, with the word between them."""
    text = " ".join(lines)[:400]
    # An initial, as in "Nia V. Holt", is not the word between the names.
    between = [found for found in _BETWEEN_NAMES.finditer(text) if found[1] not in ("V", "X")]
    if len(between) == 1:
        return text[: between[0].start()], between[0][1], text[between[0].end() :]
    names = [line for line in lines if name_of(line)]
    return (names[0], "", names[1]) if len(names) == 2 and not between else None


def split_method(lines: Sequence[str], *, has_referee: bool) -> tuple[str, str]:
    """Return the method in a cell, and whatever else it holds, such as the referee."""
    if len(lines) == 1 and has_referee:
        method, bracket, referee = lines[0].partition(")")
        return method + bracket, referee.strip()
    if len(lines) < 2 or not (has_referee or words.method_of(lines[0])):
        return " ".join(lines), ""
    first, second, *rest = lines
    if second.startswith("(") or first.count("(") > first.count(")"):
        return f"{first} {second}", " ".join(rest)
    if has_referee or "(" in first:
        return first, " ".join(lines[1:])
    if words.method_of(f"{first} {second}") is not words.method_of(first):
        return f"{first} {second}", " ".join(rest)
    return f"{first} ({second})", " ".join(rest)
