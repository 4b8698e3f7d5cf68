"""A fictional table, and short ways to save it and to read its cells."""

import csv
import io

from openpyxl import Workbook

from tabular import Limits, read_tables

TABLE = [
    ("Name", "Joined", "Gym"),
    ("Noël Ferrão", "May 3, 2019", "Køge, Sjælland, Denmark"),
    ('Ivo "Anvil" Brandt', "June 4, 2020", "Linz; Graz, Styria, Austria"),
]


def as_text(rows=TABLE, **dialect):
    text = io.StringIO()
    csv.writer(text, **{"lineterminator": "\n"} | dialect).writerows(rows)
    return text.getvalue()


def saved(book):
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def workbook(rows):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    return book


def cells(data, **options):
    [table] = read_tables(data.encode() if isinstance(data, str) else data, Limits(), **options).tables
    return [row.cells for row in table.rows]


BOUTS = [
    ("Result", "Opponent", "Date", "Time"),
    ("Win", "Tam Ostler", "May 3, 2019", "2:10"),
    ("Loss", "Rui Pardo", "June 4, 2020", "5:00"),
]


def table_of(data):
    [table] = read_tables(data.encode() if isinstance(data, str) else data, Limits()).tables
    return table
