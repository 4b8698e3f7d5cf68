"""Turns the bytes of a table or a deck list into text."""

from typing import NamedTuple

import chardet

from games.translation import gettext as _

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_USUAL = (*_UNICODE, "windows-1252")
# One name is little evidence, and every rival takes some Western files from Windows-1252. Central European
# and Greek take too many, so they and the rarer encodings are read only when they are named.
_CANDIDATES = (
    *_UNICODE,
    *("cp1252", "mac-roman", "cp1251", "cp1254", "cp1255", "cp1256", "cp874"),
    *("cp932", "euc-jp", "gb18030", "cp949", "big5"),
)


class Undecodable(Exception):
    """The bytes cannot be made into text. The message says why."""


class NotText(Undecodable):
    """The bytes are text in no encoding at all."""


class Decoded(NamedTuple):
    """A file's text, and the encoding that it was read in."""

    text: str
    encoding: str
    is_a_guess: bool = False
    """Whether nobody named the encoding and it is neither Unicode nor the usual Western one."""


def decode(data: bytes, encoding: str = "") -> Decoded:
    """Return the bytes as text in the named encoding, or else in the one that chardet finds."""
    name = (
        encoding or chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_CANDIDATES)["encoding"]
    )
    if name is None:
        raise NotText(_("The file is not text."))
    name = name.lower()
    if name in ("ascii", "utf-8-sig") and not encoding:
        name = "utf-8"
    try:
        text = data.decode(name)
    except UnicodeError:
        message = _("The file is not whole %(encoding)s text. It may be cut off.")
        raise Undecodable(message % {"encoding": name}) from None
    except (LookupError, ValueError):
        raise Undecodable(
            _("There is no text encoding named “%(encoding)s”.") % {"encoding": encoding}
        ) from None
    return Decoded(text.lstrip("\ufeff").rstrip("\x1a"), name, not encoding and name not in _USUAL)
