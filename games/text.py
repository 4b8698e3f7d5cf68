"""Compares names, of cards and people alike, joins words into a list or a sentence, and signs numbers."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import pairwise
from typing import Literal

from games.translation import gettext as _
from games.translation import pgettext

# Letters that Unicode does not take apart, and punctuation that keyboards type in several ways.
_PLAIN = str.maketrans(
    {"ø": "o", "đ": "d", "ð": "d", "ł": "l", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"}
    | dict.fromkeys("‘’ʼ`´", "'")
    | dict.fromkeys("“”„", '"')
    | dict.fromkeys("‐‑‒–—−", "-")
    | dict.fromkeys("\u200b\u200e\u200f\u00ad\ufeff", "")
)
# Only the accents of alphabets: the marks of Thai or Burmese are vowels, and must stay.
_ACCENTS = dict.fromkeys(range(0x300, 0x370))
# No combining mark is a letter, a digit or below U+0300, though two half-width letters decompose into one.
_MANY_MARKS = re.compile(r"(?:[^\w\x00-\u02ff]|[\uff9e\uff9f]){30}")
_QUICKLY_ORDERED = 500


def normalized(form: Literal["NFC", "NFD", "NFKC", "NFKD"], text: str) -> str:
    """Return the text in one of Unicode's normal forms, in time that is proportional to its length.

    Putting a run of combining marks in order takes the square of its length. No writing has over 30 in a
    row, so in long text a run is ordered 30 at a time, much as in Unicode's stream-safe format.
    """
    if len(text) <= _QUICKLY_ORDERED:
        return unicodedata.normalize(form, text)
    ends = [run.end() for run in _MANY_MARKS.finditer(text)]
    pieces = (text[start:end] for start, end in pairwise([0, *ends, len(text)]))
    return "".join(unicodedata.normalize(form, piece) for piece in pieces)


def fold(text: str) -> str:
    """Return the text without differences of case, accents, quote style or spacing."""
    plain = text.casefold().translate(_PLAIN)
    return " ".join(normalized("NFKD", plain).translate(_ACCENTS).split())


def listed(words: Iterable[str], joint: Literal["and", "or"] = "and") -> str:
    """Join words as a sentence would: "a, b and c"."""
    *first, last = words
    text = _("%(first)s or %(last)s") if joint == "or" else _("%(first)s and %(last)s")
    return text % {"first": with_commas(first), "last": last} if first else last


def with_commas(words: Iterable[str]) -> str:
    """Join words with whatever parts the items of a list in the reader's language."""
    return pgettext("between the items of a list", ", ").join(words)


def as_sentence(clause: str) -> str:
    """Return a clause with whatever ends a sentence in the reader's language."""
    return pgettext("a clause as a sentence", "%(clause)s.") % {"clause": clause}


def signed(number: float, places: int = 0) -> str:
    """Return a number with a plus sign or a true minus sign. One that rounds to zero has no minus."""
    return f"{number:+z.{places}f}".replace("-", "−")
