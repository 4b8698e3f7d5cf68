"""Compares names, of cards and people alike, and joins words into a list."""

import unicodedata
from collections.abc import Iterable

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


def fold(text: str) -> str:
    """Return the text without differences of case, accents, quote style or spacing."""
    plain = text.casefold().translate(_PLAIN)
    return " ".join(unicodedata.normalize("NFKD", plain).translate(_ACCENTS).split())


def listed(words: Iterable[str], joint: str = "and") -> str:
    """Join words as a sentence would: "a, b and c"."""
    *first, last = words
    return f"{', '.join(first)} {joint} {last}" if first else last
