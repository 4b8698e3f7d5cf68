"""Reads a table in a capped process, and says what to do about one that costs too much."""

from collections.abc import Callable
from functools import cache
from typing import TypeVar

from django.utils.translation import gettext

from common.capped import Budget, Cause, Stopped, run_capped
from tabular.reading import read_tables
from tabular.table import Limits, UnreadableTable

R = TypeVar("R")

SMALL_TABLE = Budget(megabytes=512, seconds=10, result_megabytes=50)
_SMALL_BYTES = 250_000


def budget_for(data: bytes) -> Budget:
    """Return the budget for a file that may be as large as an import. A small one is stopped sooner."""
    if len(data) <= _SMALL_BYTES:
        return SMALL_TABLE
    size = len(data) // 2**20
    # A web page takes over forty times its size once it is parsed.
    return Budget(megabytes=max(1024, 60 * size), seconds=min(180, 30 + 10 * size), result_megabytes=250)


def read_within(budget: Budget, reader: Callable[..., R], *args: object, in_background: bool = False) -> R:
    """Call a function that reads a user's table, or raise `UnreadableTable` if it goes over the budget."""
    try:
        return run_capped(budget, reader, *args, in_background=in_background, warm_up=_warm_up)
    except Stopped as stopped:
        causes = {
            Cause.MEMORY: gettext("Reading the file takes more than %(megabytes)d MB of memory."),
            Cause.TIME: gettext("Reading the file takes more than %(seconds)d seconds."),
            Cause.RESULT: gettext("Once read, the file takes more than %(result_megabytes)d MB."),
            Cause.CRASH: gettext("Reading the file failed. It may be damaged."),
        }
        advice = gettext(
            "Copy just the table into a new sheet and save that as CSV, or split it into smaller files."
        )
        code = "unreadable" if stopped.cause is Cause.CRASH else "too_large"
        raise UnreadableTable(f"{causes[stopped.cause] % budget._asdict()} {advice}", code=code) from None


@cache
def _warm_up() -> None:
    """Load the models that find an encoding, which takes far longer than reading an ordinary file."""
    read_tables("Name,Gym\nNoël Ferrão,Køge\n".encode("cp1252"), Limits())
