"""Turns the bytes of a deck list into what each line might mean, however it was saved or typed."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

from games.decoding import NotText, Undecodable, decode
from games.text import fold, normalized
from games.trading.decks.rules import Finding, FindingCode
from games.translation import Translated, gettext_noop
from games.translation import gettext as _

MAX_BYTES = 100_000
MAX_CARD_LINES = 300
_LONGEST_LINE = 300

_NOT_TEXT = Translated(
    {
        b"%PDF": gettext_noop("This file is a PDF."),
        b"PK\x03\x04": gettext_noop("This file is a Word, Excel or zip file."),
        b"{\\rtf": gettext_noop("This file is rich text."),
    }
)
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x19\ud800-\udfff]")
_TERMINAL_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\x1a"))
_LINE_BREAK = re.compile(r"\r{0,2}\n|[\r\v\f\u2028\u2029]")
_OPENING_FENCE = re.compile(
    r"^(?:`{3,}|~{3,}) ?(?:(?:te?xt|plain(?:text)?|[ct]sv|md|markdown|decklist|none)(?: |$))?", re.IGNORECASE
)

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
class LineReading:
    """One way to read a line. Only the cards can say whether “8 oz Gloves” begins with a count."""

    count: str | None
    name: str
    id: str | None = None
    numbered: bool = False
    """Whether the line began like “3.”, which may be a count or its place in a numbered list."""


class Ambiguity(Enum):
    """What else a line may be. It is taken for that, unless the cards' names say otherwise."""

    LANGUAGE = auto()
    """One word after an opening code fence, which may be the name of a language or of a card."""
    TITLE = auto()
    """“Deck: 3 Kings” is a title, but “Deck: 3 Jab” is a card after a label."""
    NOTE = auto()
    """“#2 Jab” is a note, though it may have been meant for a numbered line."""


@dataclass(frozen=True, slots=True)
class ListLine:
    """A line of a deck list that may hold a card."""

    number: int
    readings: tuple[LineReading, ...]
    """The ways to read the line, the likeliest first."""
    ambiguity: Ambiguity | None = None
    text: str = ""
    """What the line says, after any fence or title's label."""


def list_text(data: bytes | str, encoding: str = "") -> str:
    """Return the text of a deck list. A file's encoding is found, unless it is named."""
    size = len(data if isinstance(data, bytes) else data.encode(errors="replace"))
    if size > MAX_BYTES:
        message = _("The deck list is too large: the limit is %(most)s kB.") % {"most": MAX_BYTES // 1000}
        raise BadDeck(Finding(FindingCode.TOO_LARGE, message))
    text = _file_text(data, encoding) if isinstance(data, bytes) else data
    if _CONTROLS.search(text):
        raise _not_text()
    return _TERMINAL_COLOUR.sub("", text).translate(_INVISIBLE)


def card_lines(text: str) -> list[ListLine]:
    """Return the lines that may hold a card, leaving out blank ones, comments and headings."""
    lines: list[ListLine] = []
    certain = 0
    for number, raw in enumerate(_LINE_BREAK.split(text), start=1):
        if (line := _line(number, raw)) is None:
            continue
        certain += line.ambiguity is None
        if certain > MAX_CARD_LINES or len(lines) == 2 * MAX_CARD_LINES:
            message = _("The deck list is too long: the limit is %(most)s lines of cards.") % {
                "most": MAX_CARD_LINES
            }
            raise BadDeck(Finding(FindingCode.TOO_LARGE, message, line=number))
        lines.append(line)
    return lines


def _line(number: int, raw: str) -> ListLine | None:
    whole = " ".join(normalized("NFC", raw).split())
    unfenced = _OPENING_FENCE.sub("", whole)
    text = unfenced.strip("`,;| ").removesuffix("~~~").rstrip()
    if len(text) > _LONGEST_LINE:
        # Without the mark, the shortened line could be mistaken for the whole of it.
        text = f"{text[:_LONGEST_LINE]}⋯"
    ambiguity = None
    if title := _TITLE.fullmatch(text):
        # “# Deck: 3 Jab” is how a deck of that name is written out, so it is never a card.
        readings = () if text.startswith("#") else tuple(dict.fromkeys(_readings(title[1])))
        return ListLine(number, readings, Ambiguity.TITLE, title[1])
    if re.match(r"#\d", text):
        text, ambiguity = text[1:], Ambiguity.NOTE
    elif not text or _is_heading(text):
        return None
    elif unfenced != whole and re.fullmatch(r"[a-z][a-z+-]*", text):
        ambiguity = Ambiguity.LANGUAGE
    return ListLine(
        number, tuple(dict.fromkeys(_readings(text))) or (LineReading(None, text),), ambiguity, text
    )


def _file_text(data: bytes, encoding: str) -> str:
    for start, what in _NOT_TEXT.items():
        if data.startswith(start):
            raise _not_text(what)
    try:
        return decode(data, encoding).text
    except NotText:
        raise _not_text() from None
    except Undecodable as error:
        raise BadDeck(Finding(FindingCode.UNREADABLE, str(error))) from None


def _not_text(what: str = "") -> BadDeck:
    advice = _("Save the deck list as plain text, with lines such as “3 Jab”.")
    message = " ".join([what or _("This file is not text."), advice])
    return BadDeck(Finding(FindingCode.UNREADABLE, message))


def _is_heading(line: str) -> bool:
    plain = fold(_COMMENT.split(line.lstrip('"'))[0])
    return not _COUNT_OR_ID.search(plain) and all(map(_HEADING_WORD.fullmatch, _WORD.findall(plain)))


def _readings(line: str) -> Iterator[LineReading]:
    # A name may hold a "#" or begin like a label, so each cut is tried both ways.
    cuts = [mark.start() for mark in _COMMENT.finditer(line)][:3]
    for whole in (line, *(line[:cut] for cut in reversed(cuts))):
        text = _BULLET.sub("", whole)
        for body in dict.fromkeys((text, _LABEL.sub("", text), _as_cells(text))):
            yield from _forms(_ORDINAL.sub("", body), numbered=bool(_ORDINAL.match(body)))


def _as_cells(text: str) -> str:
    """Return the text as a spreadsheet's row, without its quotes and empty cells."""
    return _EMPTY_CELLS.sub(r"\1", text.replace('"', "")).strip(",; ")


def _forms(text: str, *, numbered: bool) -> Iterator[LineReading]:
    bodies: list[tuple[str, str | None]] = [(text, None)]
    if ids := list(_ID.finditer(text)):
        last = ids[-1]
        rest = f"{text[: last.start()].rstrip()}{text[last.end() :]}".strip()
        id = (last[1] or last[2]).lower()
        bodies.insert(0, (rest, id))
        if not rest or rest.isdecimal():
            yield LineReading(rest or None, "", id)
    for body, card_id in bodies:
        for form in _FORMS:
            if found := form.fullmatch(body):
                count = found.groupdict().get("count")
                yield LineReading(count, found["name"].strip(), card_id, numbered and count is None)
