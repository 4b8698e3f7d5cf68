"""What a username may hold, and when two of them could pass for each other.

The comparison is made here, and not in SQL, because SQLite and PostgreSQL disagree about case outside ASCII.
"""

import hashlib
import unicodedata
from functools import cache

import regex
from confusable_homoglyphs.confusables import confusables_data  # type: ignore[import-untyped]
from django.core.exceptions import ValidationError
from django.utils.translation import gettext

from games.text import normalized

KEY_LENGTH = 32
# Python's `\w` leaves out the vowel marks of Thai and Hindi. Only deleted accounts' names have spaces.
USERNAME_IN_URL = r"[^/\s]+"

_ALLOWED = regex.compile(r"(?:[\p{Letter}\p{Number}]\p{Mark}{0,4}|[@.+_-])+")
_INVISIBLE = regex.compile(r"[\p{Default_Ignorable_Code_Point}\U00013441\U00013442\U00016fe4]")
_THAI_LETTER = regex.compile(r"[\u0e01-\u0e2e]")


def validate_username(name: str) -> None:
    """Raise `ValidationError` unless the name is all letters, digits and a few signs, and all visible."""
    if found := _INVISIBLE.search(name):
        message = gettext("A username cannot hold the invisible character %(character)s.")
        raise ValidationError(message, code="invalid", params={"character": f"U+{ord(found[0]):04X}"})
    # A browser would take "." or ".." in an address for a folder.
    if not _ALLOWED.fullmatch(name) or name in (".", ".."):
        message = gettext("A username is made of letters and digits, and may also hold @ . + - and _.")
        raise ValidationError(message, code="invalid")


def case_key(name: str) -> str:
    """Return a key that names share if they are the same, or look alike, once in lower case."""
    # Lower case leaves Turkish İ with a second dot.
    return _digest(_skeleton(normalized("NFKC", name).casefold().replace("i\u0307", "i")))


def shape_key(name: str) -> str:
    """Return a key that names share if they look alike as typed, as Paula and PauIa do.

    One key cannot do both jobs: I is like l and is the capital of i, so it would make kai and kal one name.
    """
    return _digest(_skeleton(_skeleton(name).casefold()))


def _digest(text: str) -> str:
    """Return a key of a fixed length, since one character can unfold into eighteen."""
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:KEY_LENGTH]


def _skeleton(text: str) -> str:
    """Return the text with each character replaced by the one that stands for all that look like it."""
    text = _INVISIBLE.sub("", text)
    text = normalized("NFD", text).translate(_prototypes())
    return normalized("NFKD", text).translate(_prototypes())


@cache
def _prototypes() -> dict[int, str]:
    """Return what each character in Unicode's list of confusables is replaced by.

    The library lists each pair both ways round, so a prototype is known by having more partners.
    """

    def rank(text: str) -> tuple[int, int, str]:
        return -len(confusables_data[text]), -len(_bare(text)), text

    prototypes = {}
    for listed, partners in confusables_data.items():
        character, prototype = _bare(listed), _bare(min(listed, partners[0]["c"], key=rank))
        # The list pairs common Thai consonants, such as ด and ค, that no reader of Thai confuses.
        if len(character) == 1 and not (_THAI_LETTER.match(character) and _THAI_LETTER.match(prototype)):
            prototypes[ord(character)] = unicodedata.normalize("NFD", prototype)
    return prototypes


def _bare(text: str) -> str:
    """Return the text without the marks that the list puts around right-to-left characters."""
    return text.strip("\u200e")
