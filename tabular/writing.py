"""Writes CSV that a spreadsheet opens as text, never as formulas."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

# Apostrophes already in front are counted in, so that guarding can be undone exactly.
_FORMULA = re.compile(r"'*\s*[=+\-@＝＋－＠]|[\t\r]")


def guard(text: str) -> str:
    """Return the text with an apostrophe in front if a spreadsheet would run it as a formula."""
    return f"'{text}" if _FORMULA.match(text) else text


def unguard(text: str) -> str:
    """Return the text without the apostrophe that `guard` put in front."""
    return text[1:] if text.startswith("'") and _FORMULA.match(text, 1) else text


def write_csv(headings: Sequence[str], rows: Iterable[Sequence[str | int | None]]) -> bytes:
    """Return the rows as CSV, with a byte-order mark, without which Excel misreads accents."""
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(map(guard, headings))
    writer.writerows([guard(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")
