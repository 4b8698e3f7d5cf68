"""Makes the codes on printed cards, and reads one however it was typed."""

import secrets
import unicodedata

from games.text import normalized

ALPHABET = "0123456789ACDEFHJKMNPRTVWXY"
"""No two of these look alike. Sixteen of them make 76 bits."""
LENGTH = 16
MOST_TYPED = 200
_GROUP = 4
_LOOK_ALIKES = str.maketrans(
    "OQIL|ZSGBU" + "АВСЕНКМОРТХУЗ" + "ΑΒΕΖΗΙΚΜΝΟΡΤΥΧ",  # Latin, Cyrillic and Greek.
    "001112568V" + "A8CEHKM0PTXY3" + "A8E2H1KMN0PTYX",
)


def new_code() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))


def grouped(code: str) -> str:
    """Return a code as it is printed, such as "7KX2-M4TA-90CE-HV3W"."""
    return "-".join(code[start : start + _GROUP] for start in range(0, len(code), _GROUP))


def read_code(typed: str) -> str:
    """Return the letters and digits of a typed code, or of a pasted link, as they would be stored.

    Case, spaces and dashes do not count, and a character that no code has stands for the one that it looks
    like. The result may be of any length.
    """
    text = normalized("NFKC", typed[:MOST_TYPED]).upper()
    if "/CLAIM/" in text:
        text = text.partition("/CLAIM/")[2].partition("?")[0].partition("#")[0]
    return "".join(
        str(unicodedata.decimal(each, each)) for each in text.translate(_LOOK_ALIKES) if each.isalnum()
    )
