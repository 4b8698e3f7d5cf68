"""Choosing the reader that a file needs."""

import re

from common.tables.decoding import decode
from common.tables.delimited import read_delimited
from common.tables.json_list import read_json
from common.tables.table import Document, Limits, UnreadableTable
from common.tables.web_page import read_web_page
from common.tables.workbook import read_workbook

_NOT_TABLES = {
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office file. Save it as XLSX or CSV, with no password",
    b"%PDF": "a PDF. Copy the table out of it and paste that, or save it as CSV",
    b"\x89PNG": "a picture. Type the table into a spreadsheet first",
    b"\xff\xd8\xff": "a picture. Type the table into a spreadsheet first",
    b"\x1f\x8b": "compressed. Unpack it first",
    b"{\\rtf": "a rich-text document. Copy the table out of it and paste that",
    b"bplist": "a web archive. Save the page as HTML, or copy its table and paste that",
    b"From: <Saved by": "a web archive. Save the page as HTML, or copy its table and paste that",
}
_MARKUP = re.compile(r"\s*<[!?a-z]|(?:[^\n]*\n){0,5}?\s*<table[\s>]", re.IGNORECASE)
_JSON = re.compile(r'\s*(\{\s*["}]|\[\s*[\[{\]])')


def read_tables(data: bytes, limits: Limits, encoding: str = "") -> Document:
    """Every table in the file that holds anything. Raises `UnreadableTable` with the cause."""
    limits.check_size(len(data))
    for signature, kind in _NOT_TABLES.items():
        if data.startswith(signature):
            raise UnreadableTable(f"This file is {kind}.")
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        kind, tables, encoding, is_a_guess = "XLSX", read_workbook(data, limits), "", False
    else:
        text, encoding, is_a_guess = decode(data, encoding)
        start = text[:1000]
        if _MARKUP.match(start):
            kind, tables = "HTML", read_web_page(text, limits)
        elif _JSON.match(start):
            kind, tables = "JSON", read_json(text, limits)
        else:
            kind, tables = "text", [read_delimited(text, limits)]
    tables = [table for table in tables if table.rows]
    if not tables:
        raise UnreadableTable("The page holds no table." if kind == "HTML" else "The file is empty.")
    return Document(kind, tables, encoding, is_a_guess)
