"""Reads and writes tables as people have them: CSV, TSV, XLSX, JSON, a saved web page or pasted text.

`read_tables` gives rows of clean text, `find_header` says which column is which, and `write_csv` writes rows
that a spreadsheet will not run. The content decides the format, never the file's name. A small file can
cost any amount to parse, so whatever calls `read_tables` on a user's file runs inside `read_within`.
"""

from tabular.budgets import SMALL_TABLE, budget_for, read_within
from tabular.headers import Header, Headings, find_header
from tabular.reading import ENCODINGS, read_tables, text_as_file
from tabular.table import Document, Limits, Row, Table, UnreadableTable, without_footnotes
from tabular.writing import write_csv

__all__ = [
    "ENCODINGS",
    "SMALL_TABLE",
    "Document",
    "Header",
    "Headings",
    "Limits",
    "Row",
    "Table",
    "UnreadableTable",
    "budget_for",
    "find_header",
    "read_tables",
    "read_within",
    "text_as_file",
    "without_footnotes",
    "write_csv",
]
