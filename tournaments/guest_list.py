"""Names from a pasted or uploaded list."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from common.tables import Header, Headings, Limits, Row, Table, UnreadableTable, find_header, read_tables
from tournaments.formats.plan import MAX_FIELD

LIMITS = Limits(megabytes=2, rows=MAX_FIELD)
_HEADINGS = Headings(
    {
        "name": [
            *("full name", "player name", "guest name", "fighter name", "participant name", "display name"),
            *("name", "names", "your name", "player", "players", "guest", "guests", "entrant", "entrants"),
            *("participant", "participants", "fighter", "fighters", "competitor", "attendee", "nickname"),
        ],
        "first": ["first name", "given name", "forename", "first"],
        "last": ["last name", "surname", "family name", "last"],
    }
)
_SURELY_A_HEADING = re.compile(r"name|s\W*$|\(", re.IGNORECASE)
# A list's number or bullet, and the address that a mail program puts after a name, which must not be shown.
_AROUND_A_NAME = re.compile(r"^(?:\d{1,4}[.)]|[-*•])\s+| ?[<(][^\s<(@]+@\S+[>)][,;]?$")
_TOTAL = re.compile(r"(?:grand )?totals?\b[\s:,\d]*", re.IGNORECASE)
_NOT_A_NAME = re.compile(r"[\d\s.,+()#/:-]*|\S+@\S+\.\S+")


@dataclass(frozen=True)
class Listed:
    line: int
    name: str
    """Empty if the line has none."""


@dataclass(frozen=True)
class GuestList:
    rows: list[Listed]
    warnings: list[str]


def read_guest_list(data: bytes) -> GuestList:
    document = read_tables(data, LIMITS)
    tables = [table for table in document.tables if _header(table)] or document.tables
    if len(tables) > 1:
        sheets = ", ".join(f"“{table.name}”" for table in tables[:10])
        raise UnreadableTable(f"More than one table could be the list: {sheets}. Keep one.", code="ambiguous")
    warnings: list[str] = []
    if document.encoding_is_a_guess:
        warnings.append(f"The file was read as {document.encoding}, which is a guess. Check the accents.")
    # A plain list of names has no columns, though the reader splits it at a comma or a run of spaces.
    is_plain = document.format == "text" and not re.search(rb"[\t;|]", data)
    glue = (", " if b"," in data else " ") if is_plain else ""
    rows = [Listed(row.line, _AROUND_A_NAME.sub("", name)) for row, name in _names(tables[0], glue, warnings)]
    if rows and _TOTAL.fullmatch(rows[-1].name):
        warnings.append(f"Line {rows.pop().line} was read as a total, not a name.")
    LIMITS.check_rows(len(rows))
    if not any(row.name for row in rows):
        raise UnreadableTable("The list has no names in it.")
    return GuestList(rows, warnings)


def _header(table: Table) -> Header[str] | None:
    """Part-way down a plain list, a word such as “Guest” or “Fighter” is what somebody is called."""
    header = find_header(table, _HEADINGS)
    if header and header.index:
        first, *others = table.rows[header.index].cells
        if not others and not _SURELY_A_HEADING.search(first):
            return None
    return header


def _names(table: Table, glue: str, warnings: list[str]) -> Iterator[tuple[Row, str]]:
    header = _header(table)
    rows, width = table.rows, 0
    if header:
        heading, rows = table.rows[header.index], table.rows[header.index + 1 :]
        if header.index:
            warnings.append(f"Line {heading.line} was read as the headings, and all above it as a title.")
        rows, width = [row for row in rows if row.cells != heading.cells], len(heading.cells)
        columns = _headed_columns(header.columns)
    else:
        columns = _bare_columns(rows)
    is_one_column = width == 1 or not columns
    if is_one_column and not glue and (wider := next((row for row in rows if len(row.cells) > 1), None)):
        warnings.append(f"Line {wider.line} has more than one column. Only the first was read.")
    for row in rows:
        if is_one_column:
            yield row, glue.join(filter(None, row.cells)) if glue else row.cell(0)
        else:
            yield row, " ".join(filter(None, map(row.cell, columns)))


def _headed_columns(found: dict[str, list[int]]) -> list[int]:
    if "first" in found and "last" in found:
        meanings = ["first", "last"]
    elif "name" in found:
        meanings = [each for each in ("first", "name", "last") if each in found]
    else:
        meanings = list(found)
    if any(len(found[each]) > 1 for each in meanings):
        raise UnreadableTable("Two columns have the same heading for a name. Rename one.", code="ambiguous")
    return [found[each][0] for each in meanings]


def _bare_columns(rows: Sequence[Row]) -> list[int]:
    """The one column that holds words, or none if the list is not in columns at all."""
    if 2 * sum(len(row.cells) == 1 for row in rows) > len(rows):
        return []
    wordy = {
        column for row in rows for column, cell in enumerate(row.cells) if not _NOT_A_NAME.fullmatch(cell)
    }
    if len(wordy) != 1:
        raise UnreadableTable(
            "It is not clear which column has the names. Put one name on each line, "
            "or add a first row that heads the column “Name”, or two “First name” and “Last name”.",
            code="ambiguous",
        )
    return list(wordy)
