"""Makes the costliest files within the stated limits, and reads each as the site does.

A capped process imports this module, so it must import no model.
"""

import io
import resource
import time
from collections.abc import Callable
from datetime import date
from statistics import median
from typing import Any

from django.utils.module_loading import import_string
from PIL import Image

from common.capped import Budget, run_capped
from registry.imports.findings import Options
from registry.imports.reading.records_file import read_records, records_in
from registry.uploads import decoding
from registry.uploads.protocol import Job
from tabular import budget_for

_TODAY = date(2026, 6, 1)
_PIXELS = (9000, 6600)
_ROWS = 249_000


def milliseconds_for_a_small_file() -> tuple[float, float]:
    """Return how long a record of one bout takes to read: the first time, and the median of twenty more."""
    times = []
    for _ in range(21):
        began = time.perf_counter()
        reading = read_records(b"Date,Opponent,Result\n2019-05-03,Tam Ostler,Win\n", Options(), _TODAY)
        times.append((time.perf_counter() - began) * 1000)
        assert len(reading.bouts) == 1
    return times[0], median(times[1:])


def cost_of_largest_webp() -> dict[str, Any]:
    file = io.BytesIO()
    Image.new("RGBA", _PIXELS, (0, 0, 255, 200)).save(file, "WEBP", lossless=True, method=0)
    cost = _cost(decoding.BUDGET, _decode, file.getvalue())
    return cost | {"file": f"{_PIXELS[0] * _PIXELS[1] / 1e6:.0f} megapixels"}


def cost_of_largest_page() -> dict[str, Any]:
    def row(*cells: str) -> str:
        return f"<tr>{''.join(f'<td>{cell}</td>' for cell in cells)}</tr>"

    heading = row("Date", "Opponent", "Result", "Method", "Round", "Time", "Event", "Location")
    bouts = (
        row("2019-05-03", f"Tam Ostler {n}", "Win", "Decision", "3", "5:00", "Harbour Night", "Port Ansel")
        for n in range(_ROWS)
    )
    page = f"<table>{heading}{''.join(bouts)}</table>".encode()
    return _cost(budget_for(page), _read, page) | {"file": f"{len(page) / 2**20:.0f} MB, {_ROWS:,} rows"}


def _cost(budget: Budget, reader: Callable[[bytes], None], data: bytes) -> dict[str, Any]:
    return run_capped(budget, _usage_of, reader, data) | {"cap": budget.megabytes}


def _usage_of(reader: Callable[[bytes], None], data: bytes) -> dict[str, float]:
    reader(data)
    usage = resource.getrusage(resource.RUSAGE_SELF)
    return {"megabytes": usage.ru_maxrss / 2**10, "seconds": usage.ru_utime + usage.ru_stime}


def _decode(data: bytes) -> None:
    import_string(decoding.DECODER)(Job.PHOTO, data)


def _read(data: bytes) -> None:
    assert len(records_in(data, Options(), _TODAY).bouts) == _ROWS
