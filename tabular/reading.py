"""Tells a file's format by its content, and hands it to the reader of that format."""

import re

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.decoding import Decoded, NotText, Undecodable, decode
from tabular.delimited import read_delimited
from tabular.json_list import read_json
from tabular.table import Document, Limits, UnreadableTable
from tabular.web_page import read_web_page
from tabular.workbook import read_workbook

ENCODINGS = [
    ("utf-8", _("Unicode (UTF-8)")),
    ("windows-1252", _("Western European")),
    ("mac-roman", _("Western European (Mac)")),
    ("windows-1250", _("Central European")),
    ("windows-1251", _("Cyrillic")),
    ("windows-1253", _("Greek")),
    ("windows-1254", _("Turkish")),
    ("windows-1255", _("Hebrew")),
    ("windows-1256", _("Arabic")),
    ("cp874", _("Thai")),
    ("cp932", _("Japanese")),
    ("gb18030", _("Chinese (simplified)")),
    ("big5", _("Chinese (traditional)")),
    ("cp949", _("Korean")),
]
"""The text encodings that a form offers, for a file that was misread."""

_PICTURE = _("This file is a picture. Type the table into a spreadsheet first.")
_WEB_ARCHIVE = _("This file is a web archive. Save the page as HTML, or copy its table and paste that.")
_NOT_TABLES = {
    b"\xd0\xcf\x11\xe0": _(
        "This file is an old or password-protected Office file. Save it as XLSX or CSV, with no password."
    ),
    b"%PDF": _("This file is a PDF. Copy the table out of it and paste that, or save it as CSV."),
    b"\x89PNG": _PICTURE,
    b"\xff\xd8\xff": _PICTURE,
    b"\x1f\x8b": _("This file is compressed. Unpack it first."),
    b"{\\rtf": _("This file is a rich-text document. Copy the table out of it and paste that."),
    b"bplist": _WEB_ARCHIVE,
    b"From: <Saved by": _WEB_ARCHIVE,
}
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")
_NOT_A_TABLE = _("This file is not a table. Use CSV, TSV, XLSX, JSON or a saved web page.")
_MARKUP = re.compile(r"\s*<[!?a-z]|(?:[^\n]*\n){0,5}?\s*<table[\s>]", re.IGNORECASE)
_JSON = re.compile(r'\s*(\{\s*["}]|\[\s*[\[{\]])')


def read_tables(data: bytes, limits: Limits, encoding: str = "", separator: str = "") -> Document:
    """Return every table in the file that holds anything, or raise `UnreadableTable` with the cause.

    The encoding and the separator of a text file are found, unless they are given.
    """
    limits.check_size(len(data))
    for signature, detail in _NOT_TABLES.items():
        if data.startswith(signature):
            raise UnreadableTable(str(detail))
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        kind, tables, encoding, is_a_guess = "XLSX", read_workbook(data, limits), "", False
    else:
        text, encoding, is_a_guess = _decoded(data, encoding)
        start = text[:1000]
        if _MARKUP.match(start):
            kind, tables = "HTML", read_web_page(text, limits)
        elif _JSON.match(start):
            kind, tables = "JSON", read_json(text, limits)
        else:
            kind, tables = "text", [read_delimited(text, limits, separator)]
    tables = [table for table in tables if table.rows]
    if not tables:
        raise UnreadableTable(
            gettext("The page holds no table.") if kind == "HTML" else gettext("The file is empty.")
        )
    return Document(kind, tables, encoding, is_a_guess)


def text_as_file(text: str) -> bytes:
    """Return pasted text as a file, with a byte order mark that leaves no doubt about its encoding."""
    return text.encode("utf-8-sig", errors="replace")


def _decoded(data: bytes, encoding: str) -> Decoded:
    """Return the file as text, refusing what no table could hold."""
    try:
        decoded = decode(data, encoding)
    except NotText:
        raise UnreadableTable(str(_NOT_A_TABLE)) from None
    except Undecodable as error:
        raise UnreadableTable(str(error)) from None
    start = decoded.text[:65_536]
    if len(_CONTROL.findall(start)) > max(2, len(start) // 50):
        raise UnreadableTable(str(_NOT_A_TABLE))
    if (position := decoded.text.find("\0")) >= 0:
        line = decoded.text.count("\n", 0, position) + 1
        detail = gettext("Line %(line)d holds a NUL byte, so the file is damaged. Save it again.")
        raise UnreadableTable(detail % {"line": line}, line)
    return decoded
