"""From bytes to text, whichever program saved them."""

import codecs
import re
from contextlib import suppress
from typing import NamedTuple

from charset_normalizer import from_bytes

from common.tables.table import UnreadableTable

_SAMPLE = 65_536
# UTF-32 comes first, because its mark begins with UTF-16's.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_OTHER_SCRIPTS = ["cp1251", "cp874", "cp1253", "cp1255", "cp1256", "cp932", "gb18030", "cp949", "big5"]
_DECLARED = re.compile(rb"<meta[^>]{0,200}charset=[\"']?([\w-]{1,30})", re.IGNORECASE)
_STRAY_BYTE = re.compile("[\udc80-\udcff]")
_UTF8_LETTER = re.compile("[\x80-\ud7ff]")
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")
# Windows-1252 has only signs and rare capitals where old Macs kept their accented letters.
_MAC_LETTER = re.compile(rb"[a-z][\x81\x86-\x90\x98\x99\x9b\x9d\x9f]")


class Decoded(NamedTuple):
    text: str
    encoding: str
    is_a_guess: bool = False


def decode(data: bytes, encoding: str = "") -> Decoded:
    encoding = encoding or _wide_encoding(data)
    decoded = _decode_as(data, encoding) if encoding else _decode_narrow(data.removeprefix(codecs.BOM_UTF8))
    sample = decoded.text[:_SAMPLE]
    if len(_CONTROL.findall(sample)) > max(2, len(sample) // 50):
        raise _not_text()
    if (position := decoded.text.find("\0")) >= 0:
        line = decoded.text.count("\n", 0, position) + 1
        raise UnreadableTable(f"Line {line} holds a NUL byte, so the file is damaged. Save it again.", line)
    return decoded._replace(text=decoded.text.lstrip("\ufeff").rstrip("\x1a"))


def _not_text() -> UnreadableTable:
    return UnreadableTable("This file is not a table. Use CSV, TSV, XLSX, JSON or a saved web page.")


def _wide_encoding(data: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows as a zero beside every digit and separator.
    sample = data[:_SAMPLE]
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if max(even, odd) > max(len(sample) // 10, 10 * min(even, odd)):
        return "utf-16-be" if even > odd else "utf-16-le"
    return ""


def _decode_as(data: bytes, encoding: str) -> Decoded:
    try:
        return Decoded(data.decode(encoding), encoding)
    except UnicodeError:
        raise UnreadableTable(f"The file is not whole {encoding} text. It may be cut off.") from None
    except (LookupError, ValueError):
        raise UnreadableTable(f"There is no text encoding named “{encoding}”.") from None


def _decode_narrow(data: bytes) -> Decoded:
    with suppress(UnicodeError):
        return Decoded(data.decode(), "utf-8")
    if b"\0" in data[:_SAMPLE]:
        raise _not_text()
    if declared := _DECLARED.search(data[:_SAMPLE]):
        name = declared[1].decode().lower()
        # Browsers take ISO 8859-1 to mean Windows-1252, and so do the pages that declare it.
        if not name.startswith(("utf", "iso-8859-1", "latin")):
            with suppress(UnreadableTable):
                return _decode_as(data, name)
    mixed = data.decode(errors="surrogateescape")
    start = re.search(rb"[\x80-\xff]", data)
    sample = data[max(0, start.start() - 1000 if start else 0) :][:_SAMPLE]
    if _is_mostly_utf8(sample):
        return Decoded(_STRAY_BYTE.sub(lambda stray: _western(bytes([ord(stray[0]) & 0xFF])), mixed), "utf-8")
    if encoding := _other_encoding(sample):
        return Decoded(data.decode(encoding, errors="replace"), encoding, is_a_guess=True)
    return Decoded(_western(data), "windows-1252")


def _western(data: bytes) -> str:
    return data.decode("cp1252", errors="replace")


def _is_mostly_utf8(sample: bytes) -> bool:
    """As when rows from a Windows program were added to a UTF-8 file."""
    text = sample.decode(errors="surrogateescape")
    return len(_UTF8_LETTER.findall(text)) >= len(_STRAY_BYTE.findall(text))


def _other_encoding(sample: bytes) -> str:
    """Western names have an accent here and there. Whole words of high bytes are another script."""
    in_words = sum(map(len, re.findall(rb"[\x80-\xff]{4,}", sample)))
    if 2 * in_words <= len(re.findall(rb"[\x80-\xff]", sample)):
        return "mac-roman" if _MAC_LETTER.search(sample) else ""
    words = b" ".join(re.findall(rb"[\x80-\xff][\x40-\x7e\x80-\xff]*", sample.rpartition(b"\n")[0] or sample))
    best = from_bytes(words, cp_isolation=_OTHER_SCRIPTS, threshold=0.5).best()
    if best is None:
        raise UnreadableTable("The file's text encoding is not clear. Save it as “CSV UTF-8”.")
    return best.encoding
