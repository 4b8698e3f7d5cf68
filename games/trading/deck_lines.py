"""From the bytes of a deck list to what each line might mean, however it was saved or typed."""

import codecs
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

from games.text import fold
from games.trading.deck_rules import Code, Finding

MAX_BYTES = 100_000
MAX_CARD_LINES = 300
_LONGEST_LINE = 300

# UTF-32's little-endian mark begins with UTF-16's, so it goes first.
_MARKS = (
    ((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE), "utf-32"),
    ((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE), "utf-16"),
)
_NOT_TEXT = {b"%PDF": "a PDF", b"PK\x03\x04": "a Word, Excel or zip file", b"{\\rtf": "rich text"}
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x19\ud800-\udfff]")
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\x1a"))
_LINE_BREAK = re.compile(r"\r{0,2}\n|[\r\v\u2028\u2029]")

_SECTION = (
    r"(?:fighter|corner|crew|gear|technique|training|strike|attack|grapple|submission|defen[cs]e|counter"
    r"|event|fight|main|deck|card|list)s?"
)
_HEADING_WORD = re.compile(rf"{_SECTION}|and|count|qty|quantity|copies|name|sep")
_WORD = re.compile(r"[^\W\d_]+")
_COUNT_OR_ID = re.compile(r"^\W*\d|\[ ?\w+-\d")
_EMPTY_CELLS = re.compile(r"([,;])(?: ?\1)+")
_TITLE = re.compile(r"#* ?(?:deck|name|deck name|title) ?: ?(\S.*)", re.IGNORECASE)
_LABEL = re.compile(rf"^{_SECTION}(?: cards?)? ?: ?", re.IGNORECASE)
_COMMENT = re.compile(r" ?(?:#|//)")
# A dash that touches a number is a minus sign, not a bullet.
_BULLET = re.compile(r"^(?:[•·▪◦‣●*>] ?|[-–—+] |-(?=[^\W\d]))")
_ORDINAL = re.compile(r"^\d+[.)] ")
_ID = re.compile(r"\[ ?([\w:-]+) ?\]|\( ?([a-z]+-[\w-]+) ?\)", re.IGNORECASE)
_NUMBER = r"(?P<count>[-−–+]?\d+(?:[.,]\d+)*)"
_FORMS = tuple(
    re.compile(form, re.IGNORECASE)
    for form in (
        rf"{_NUMBER}(?: (?P<name>.+))",
        rf"{_NUMBER}(?: ?[x×*] | ?×| ?[,;:|] ?| [-–—] )(?P<name>.+)",
        rf"[x×] ?{_NUMBER} (?P<name>.+)",
        rf"\({_NUMBER}\) ?(?P<name>.+)",
        rf"(?P<name>.+?)(?: [-–—])? \(?[x×*] ?{_NUMBER}\)?",
        rf"(?P<name>.+?) ?\({_NUMBER}[x×]?\)",
        rf"(?P<name>.+?)(?: ?[,;:|=] ?| [-–—] | ){_NUMBER}[x×]?",
        r"(?P<name>.+)",
        rf"{_NUMBER}x?(?P<name>[^\W\d].*)",
    )
)


class BadDeck(Exception):
    """A deck list that cannot be read or is not legal. The message gives every cause, one a line."""

    def __init__(self, *problems: Finding) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


@dataclass(frozen=True, slots=True)
class Reading:
    """One way to read a line. Only the cards can say whether “8 oz Gloves” begins with a count."""

    count: str | None
    name: str
    id: str | None = None
    numbered: bool = False
    """The line began “3.”, which may be a count or its place in a numbered list."""


@dataclass(frozen=True, slots=True)
class Line:
    number: int
    readings: tuple[Reading, ...]
    """The likeliest comes first."""


def list_text(data: bytes | str) -> str:
    size = len(data if isinstance(data, bytes) else data.encode(errors="replace"))
    if size > MAX_BYTES:
        message = f"The deck list is too large: the limit is {MAX_BYTES // 1000} kB."
        raise BadDeck(Finding(Code.TOO_LARGE, message))
    text = _decode(data) if isinstance(data, bytes) else data
    if _CONTROLS.search(text):
        raise _not_text("not text")
    return text.translate(_INVISIBLE)


def title_of(text: str) -> str | None:
    """The name that a line such as “# Deck: Southpaw” gives."""
    titles = (_TITLE.fullmatch(" ".join(line.split())) for line in _LINE_BREAK.split(text))
    return next((title[1] for title in titles if title), None)


def card_lines(text: str) -> list[Line]:
    """The lines that are not blank, comments or headings."""
    lines: list[Line] = []
    for number, raw in enumerate(_LINE_BREAK.split(text), start=1):
        line = " ".join(unicodedata.normalize("NFC", raw).split())[:_LONGEST_LINE].strip(",;| ")
        if not line or _is_heading(line):
            continue
        if len(lines) == MAX_CARD_LINES:
            message = f"The deck list is too long: the limit is {MAX_CARD_LINES} lines of cards."
            raise BadDeck(Finding(Code.TOO_LARGE, message, line=number))
        lines.append(Line(number, tuple(dict.fromkeys(_readings(line))) or (Reading(None, line),)))
    return lines


def _decode(data: bytes) -> str:
    for start, kind in _NOT_TEXT.items():
        if data.startswith(start):
            raise _not_text(kind)
    for marks, encoding in _MARKS:
        if data.startswith(marks):
            return data.decode(encoding, errors="replace")
    if data.count(0) > len(data) // 4:
        return data.decode("utf-16-be" if data[0] == 0 else "utf-16-le", errors="replace")
    # Line by line, since a list that was added to in another editor may be in both.
    return "".join(map(_decode_line, data.splitlines(keepends=True)))


def _decode_line(line: bytes) -> str:
    try:
        return line.decode()
    except UnicodeDecodeError:
        return line.decode("cp1252", errors="replace")


def _not_text(kind: str) -> BadDeck:
    message = f"This file is {kind}. Save the deck list as plain text, with lines such as “3 Jab”."
    return BadDeck(Finding(Code.UNREADABLE, message))


def _is_heading(line: str) -> bool:
    plain = fold(_COMMENT.split(line.lstrip('"'))[0])
    if _TITLE.fullmatch(line) or line.startswith("```"):
        return True
    return not _COUNT_OR_ID.search(plain) and all(map(_HEADING_WORD.fullmatch, _WORD.findall(plain)))


def _readings(line: str) -> Iterator[Reading]:
    # A name may hold a "#" or begin like a label, so each cut is tried both ways.
    cuts = [mark.start() for mark in _COMMENT.finditer(line)][:3]
    for whole in (line, *(line[:cut] for cut in reversed(cuts))):
        text = _BULLET.sub("", whole)
        for body in dict.fromkeys((text, _LABEL.sub("", text), _as_cells(text))):
            yield from _forms(_ORDINAL.sub("", body), numbered=bool(_ORDINAL.match(body)))


def _as_cells(text: str) -> str:
    """A spreadsheet's row, without its quotes and empty cells."""
    return _EMPTY_CELLS.sub(r"\1", text.replace('"', "")).strip(",; ")


def _forms(text: str, *, numbered: bool) -> Iterator[Reading]:
    bodies: list[tuple[str, str | None]] = [(text, None)]
    if ids := list(_ID.finditer(text)):
        last = ids[-1]
        rest = f"{text[: last.start()].rstrip()}{text[last.end() :]}".strip()
        id = (last[1] or last[2]).lower()
        bodies.insert(0, (rest, id))
        if not rest or rest.isdecimal():
            yield Reading(rest or None, "", id)
    for body, card_id in bodies:
        for form in _FORMS:
            if found := form.fullmatch(body):
                count = found.groupdict().get("count")
                yield Reading(count, found["name"].strip(), card_id, numbered and count is None)
