"""Mends pasted rows that a line break inside a cell split over several lines.

A browser copies a table as plain text with a tab between cells and no quoting, so only the number of cells
tells the end of a row from a line break inside it.
"""

import re

from django.utils.translation import ngettext

from tabular.table import SPARE_ROWS, Records, without_footnotes

_MOST_LINES = 30
_YEAR = re.compile(r"(?<!\d)(?:19|20|25)\d\d(?!\d)")


def mend_broken_rows(records: Records) -> tuple[Records, tuple[tuple[int, str], ...]]:
    """Return the records with broken rows joined, and remarks on those joined and those left in doubt."""
    widths = [len(cells) for _, cells in records[:SPARE_ROWS]]
    width = max(widths, default=0)
    place = widths.index(width) + 1 if widths else 0
    mended, joined, doubtful = records[:place], [], []
    # After a line in doubt, nothing says where the next row begins until a whole one comes.
    is_in_step = True
    while place < len(records):
        line, cells = records[place]
        pieces = _pieces(records, place, width) if 1 < len(cells) < width else [cells]
        place += 1
        if _may_be_one_row(pieces):
            if is_in_step and _is_one_row(pieces, width):
                cells = _joined(pieces)
                place += len(pieces) - 1
                joined.append(line)
            else:
                is_in_step = False
                doubtful.append(line)
        is_in_step = is_in_step or len(cells) == width
        mended.append((line, cells))
    return mended, _remarks(joined, doubtful)


def _may_be_one_row(pieces: list[list[str]]) -> bool:
    """Say whether the later lines could go on from the first, rather than be rows of their own."""
    first, *others = pieces
    if any(_both_dated(first, piece) for piece in others if len(piece) > 1):
        return False
    return any(len(piece) > 1 or not first[-1] for piece in others)


def _is_one_row(pieces: list[list[str]], width: int) -> bool:
    """Say whether the lines are beyond doubt the pieces of one whole row."""
    # A cell that begins with a line break holds a block, after which a browser leaves the tab out.
    if len(_joined(pieces)) != width or not all(piece[-1] for piece in pieces[:-1]):
        return False
    return not any(_begin_alike(pieces[0], piece) for piece in pieces[1:] if len(piece) > 1)


def _pieces(records: Records, start: int, width: int) -> list[list[str]]:
    """Return the cells of as many lines from `start` on as fit into one row."""
    pieces, count = [], 1
    for _, cells in records[start : start + _MOST_LINES]:
        if count == width or count + len(cells) - 1 > width:
            break
        count += len(cells) - 1
        pieces.append(cells)
    return pieces


def _joined(pieces: list[list[str]]) -> list[str]:
    cells = [*pieces[0]]
    for first, *others in pieces[1:]:
        cells[-1] += f"\n{first}"
        cells += others
    return cells


def _both_dated(one: list[str], other: list[str]) -> bool:
    """Say whether both lines have a year in one column, as two rows with their last cells left off do."""
    return any(_YEAR.search(a) and _YEAR.search(b) for a, b in zip(one, other, strict=False))


def _begin_alike(one: list[str], other: list[str]) -> bool:
    """Say whether the first two cells of each line could hold the same kinds of thing."""
    return all(_kind(a) == _kind(b) or not (a and b) for a, b in zip(one[:2], other[:2], strict=True))


def _kind(cell: str) -> tuple[bool, bool]:
    return bool(_YEAR.search(cell)), any(map(str.isdigit, without_footnotes(cell)))


def _remarks(joined: list[int], doubtful: list[int]) -> tuple[tuple[int, str], ...]:
    remarks = []
    if joined:
        text = ngettext(
            "%(count)d row was put together from lines that a line break in a cell had split.",
            "%(count)d rows were put together from lines that line breaks in cells had split.",
            len(joined),
        )
        remarks.append((joined[0], text % {"count": len(joined)}))
    if doubtful:
        text = ngettext(
            "%(count)d line is short of cells and may go on in the next, but was read alone. "
            "If a line break split its row, put the row on one line.",
            "%(count)d lines are short of cells and may go on in the next, but were read alone. "
            "If line breaks split their rows, put each row on one line.",
            len(doubtful),
        )
        remarks.append((doubtful[0], text % {"count": len(doubtful)}))
    return tuple(remarks)
