"""Holds what the site and a capped process share: the budget, the job, and why a job may be stopped."""

from collections.abc import Callable
from enum import IntEnum
from typing import Any, NamedTuple

MEGABYTE = 2**20


class Budget(NamedTuple):
    """The most that one job may use."""

    megabytes: int
    seconds: int
    """Of processor time. A job is also stopped after three times as long by the clock."""
    result_megabytes: int


class Job(NamedTuple):
    """A call for a capped process to make. Its arguments follow, in a message of their own."""

    function: str
    """The function's dotted name."""
    warm_up: Callable[[], object] | None
    budget: Budget
    niceness: int
    language: str | None
    settings: dict[str, Any]


class Cause(IntEnum):
    """Why a job was stopped. Each is an exit status of the launcher."""

    CRASH = 1
    MEMORY = 10
    TIME = 11
    RESULT = 12


class Stopped(Exception):
    """The job gave no result, because it went over its budget or crashed."""

    def __init__(self, cause: Cause) -> None:
        super().__init__(cause)
        self.cause = cause
