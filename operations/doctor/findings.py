"""The findings that `ringside doctor` prints: all is well, a warning, or a problem."""

from dataclasses import dataclass
from enum import StrEnum


class Status(StrEnum):
    OK = "ok"
    WARNING = "warning"
    """The site works, but its operator may not have meant this."""
    PROBLEM = "problem"


@dataclass(frozen=True)
class Finding:
    part: str
    status: Status
    detail: str
    advice: str = ""


@dataclass(frozen=True)
class Part:
    """A part of the site, which makes the findings about it."""

    name: str

    def ok(self, detail: str) -> Finding:
        return Finding(self.name, Status.OK, detail)

    def warning(self, detail: str, advice: str) -> Finding:
        return Finding(self.name, Status.WARNING, detail, advice)

    def problem(self, detail: str, advice: str) -> Finding:
        return Finding(self.name, Status.PROBLEM, detail, advice)


def cause(error: BaseException) -> str:
    """Return the first line of an error, to end a sentence with."""
    return (str(error).strip() or type(error).__name__).splitlines()[0].rstrip(".")
