"""Reading guests' names and clubs from a pasted or uploaded list."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from django.utils.translation import gettext, ngettext

from tabular import (
    SMALL_TABLE,
    Header,
    Headings,
    Limits,
    Row,
    Table,
    UnreadableTable,
    find_header,
    read_tables,
    read_within,
)
from tournaments.formats.clubs import is_no_club
from tournaments.formats.plan import MAX_FIELD

LIMITS = Limits(megabytes=2, rows=MAX_FIELD)
MOST_WARNINGS = 50
_HEADINGS = Headings(
    {
        # Bracket sites export this beside the real name, and show only this.
        "tag": ["gamertag", "short gamertag", "in-game name", "ign", "player tag"],
        "name": [
            *("full name", "player name", "guest name", "fighter name", "participant name", "display name"),
            *("name", "names", "your name", "player", "players", "guest", "guests", "entrant", "entrants"),
            *("participant", "participants", "fighter", "fighters", "competitor", "attendee", "nickname"),
            *("athlete name", "competitor name", "entrant name", "attendee name", "athlete", "athletes"),
            *("ชื่อ", "ชื่อ-นามสกุล", "ชื่อผู้เล่น", "รายชื่อ", "ผู้เล่น", "ผู้เข้าแข่ง"),
        ],
        "first": ["first name", "given name", "forename", "first"],
        "last": ["last name", "surname", "family name", "last", "นามสกุล"],
        "last resort": [
            *("username", "challonge username", "screen name", "handle", "alias", "tag", "team name"),
            "ชื่อเล่น",
        ],
    }
)
_CLUB_HEADINGS = Headings(
    {
        "club": [
            *("club", "club name", "gym", "gym name", "academy", "school", "dojo", "club/gym", "gym/club"),
            *("club/team", "team/club", "gym/team", "team/gym", "team", "team name", "affiliation"),
            *("sponsor", "สังกัด", "ค่าย", "ทีม"),
        ]
    }
)
_SURELY_A_HEADING = re.compile(r"name|s\W*$|\(", re.IGNORECASE)
# This matches a list's number or bullet, and an email address after a name, which must not be shown.
_AROUND_A_NAME = re.compile(
    r"^(?:\d{1,4}[.)]|[-*•])\s+| ?[<(][^\s<(@]+@\S+[>)][,;]?$|, ?[^\s,@]+@\S+\.\S+$|,+$"
)
_TOTAL = re.compile(r"(?:grand )?totals?\b[\s:,\d]*", re.IGNORECASE)
_NOT_A_NAME = re.compile(r"[\d\s.,+()#/:-]*|\S+@\S+\.\S+")


@dataclass(frozen=True)
class ListedGuest:
    line: int
    name: str
    """The guest's name, which is empty if the line has none."""
    club: str = ""


@dataclass(frozen=True)
class GuestList:
    rows: list[ListedGuest]
    warnings: list[str]


def read_guest_list(data: bytes, encoding: str = "") -> GuestList:
    """Return each line's name and club, with warnings of whatever was guessed or left out."""
    LIMITS.check_size(len(data))
    return read_within(SMALL_TABLE, _read, data, encoding)


def _read(data: bytes, encoding: str) -> GuestList:
    document = read_tables(data, LIMITS, encoding)
    tables = [table for table in document.tables if _header(table)] or document.tables
    if len(tables) > 1:
        sheets = ", ".join(f"“{table.name}”" for table in tables[:10])
        detail = gettext("More than one table could be the list: %(tables)s. Keep one.")
        raise UnreadableTable(detail % {"tables": sheets}, code="ambiguous")
    [table] = tables
    if table.separator not in ("", "\t", ";") and not _has_columns(table):
        # The separator that was found is part of the names, as in “Al King, Jr.” or “QY | Ostler”.
        if table.separator == ",":
            table = replace(
                table, rows=[Row(row.line, (", ".join(filter(None, row.cells)),)) for row in table.rows]
            )
        else:
            [table] = read_tables(data, LIMITS, encoding, separator="\t").tables
    warnings = [_about_line(line, remark) for line, remark in table.remarks]
    if document.encoding_is_a_guess:
        guess = gettext("The file was read as %(encoding)s, which is a guess. Check the accents.")
        warnings.append(guess % {"encoding": document.encoding})
    rows = list(_read_guests(table, warnings))
    if rows and _TOTAL.fullmatch(rows[-1].name):
        warnings.append(gettext("Line %(line)d was read as a total, not a name.") % {"line": rows.pop().line})
    LIMITS.check_rows(len(rows))
    if not any(row.name for row in rows):
        raise UnreadableTable(gettext("The list has no names in it."))
    if more := len(warnings[MOST_WARNINGS:]):
        rest = ngettext("There is %(count)d more warning.", "There are %(count)d more warnings.", more)
        warnings[MOST_WARNINGS:] = [rest % {"count": more}]
    return GuestList(rows, warnings)


def _header(table: Table) -> Header[str] | None:
    """Return the table's row of headings, if it has one.

    Part-way down a plain list, a word such as “Guest” or “Fighter” is taken for somebody's name.
    """
    header = find_header(table, _HEADINGS)
    if header and header.index:
        first, *others = table.rows[header.index].cells
        if not others and not _SURELY_A_HEADING.search(first):
            return None
    return header


def _has_columns(table: Table) -> bool:
    """Say whether the separator that was found parts columns, rather than the pieces of a name."""
    if header := _header(table):
        return len(table.rows[header.index].cells) > 1
    if _is_mostly_one_cell(table.rows):
        return False
    if table.separator == "|":
        return len(_columns_with_words(table.rows)) == 1 or not table.rows[0].cell(0)
    return table.separator in (",", " ")


def _read_guests(table: Table, warnings: list[str]) -> Iterator[ListedGuest]:
    rows, club, is_one_column = table.rows, None, False
    if header := _header(table):
        heading = rows[header.index]
        if header.index:
            message = gettext("Line %(line)d was read as the headings, and all above it as a title.")
            warnings.append(message % {"line": heading.line})
        rows = [row for row in rows[header.index + 1 :] if row.cells != heading.cells]
        columns, is_one_column = _headed_columns(header.columns), len(heading.cells) == 1
        clubs = _CLUB_HEADINGS.columns(heading).get("club", [])
        club = next((column for column in clubs if column not in columns), None)
        if not is_one_column and (unused := _unused_columns(heading, rows, {*columns, club})):
            message = gettext("The names were read from %(used)s. These columns were not used: %(unused)s.")
            used = ", ".join(f"“{heading.cell(column)}”" for column in columns)
            warnings.append(message % {"used": used, "unused": ", ".join(unused)})
    elif _is_mostly_one_cell(rows):
        columns, is_one_column = [0], True
        if len(rows[0].cells) == 1 and _CLUB_HEADINGS.look_up(rows[0].cell(0)):
            remark = gettext(
                "This was read as a heading of clubs or teams, and each one below it as a guest."
            )
            warnings.append(_about_line(rows[0].line, remark))
            rows = rows[1:]
    else:
        columns = [_name_column_without_headings(rows)]
    if is_one_column and (wider := next((row for row in rows if len(row.cells) > 1), None)):
        message = gettext("Line %(line)d has more than one column. Only the first was read.")
        warnings.append(message % {"line": wider.line})
    for row in rows:
        name = " ".join(filter(None, (_cell_text(row, column, warnings) for column in columns)))
        its_club = "" if club is None else _cell_text(row, club, warnings)
        yield ListedGuest(row.line, _AROUND_A_NAME.sub("", name), "" if is_no_club(its_club) else its_club)


def _cell_text(row: Row, column: int, warnings: list[str]) -> str:
    """Return the cell's text, or warn of it and return nothing if it holds a spreadsheet's error."""
    if remark := row.remark(column):
        warnings.append(_about_line(row.line, remark))
        return ""
    return row.cell(column)


def _about_line(line: int, remark: str) -> str:
    return gettext("Line %(line)d: %(remark)s") % {"line": line, "remark": remark}


def _unused_columns(heading: Row, rows: Sequence[Row], used: set[int | None]) -> list[str]:
    """Return what to call each column that holds something and was not read."""
    filled = {column for row in rows for column, cell in enumerate(row.cells) if cell}
    return [
        f"“{text[:40]}”"
        if (text := heading.cell(column))
        else gettext("column %(number)d") % {"number": column + 1}
        for column in sorted(filled - used)
    ]


def _headed_columns(found: dict[str, list[int]]) -> list[int]:
    """Return the columns that make up a name, in order."""
    if "tag" in found:
        meanings = ["tag"]
    elif "first" in found and "last" in found:
        meanings = ["first", "last"]
    else:
        meanings = [each for each in ("first", "name", "last") if each in found] or ["last resort"]
    if any(len(found[each]) > 1 for each in meanings):
        raise UnreadableTable(
            gettext("Two columns have the same heading for a name. Rename one."), code="ambiguous"
        )
    return [found[each][0] for each in meanings]


def _is_mostly_one_cell(rows: Sequence[Row]) -> bool:
    return 2 * sum(len(row.cells) == 1 for row in rows) > len(rows)


def _columns_with_words(rows: Sequence[Row]) -> set[int]:
    return {
        column for row in rows for column, cell in enumerate(row.cells) if not _NOT_A_NAME.fullmatch(cell)
    }


def _name_column_without_headings(rows: Sequence[Row]) -> int:
    """Return the one column that holds words, in a list that has no headings."""
    wordy = _columns_with_words(rows)
    if len(wordy) != 1:
        raise UnreadableTable(
            gettext(
                "It is not clear which column has the names. Put one name on each line, "
                "or add a first row that heads the column “Name”, or two “First name” and “Last name”."
            ),
            code="ambiguous",
        )
    return wordy.pop()
