"""What an import is told, and what it has to say or ask in return."""

from collections.abc import Mapping
from copy import copy
from dataclasses import dataclass, field, fields
from typing import NamedTuple

SKIP = "skip"
MOST_WORDS_ASKED_ABOUT = 30


@dataclass(frozen=True)
class Options:
    fighter: str = ""
    """Whose career this is: a name, or a profile's id."""
    discipline: str = ""
    bout_class: str = ""
    """Like the discipline, for the rows that do not give their own."""
    encoding: str = ""
    answers: Mapping[str, str] = field(default_factory=dict)
    """By the key of each `Question`."""


class SkippedRow(Exception):
    """The row is no bout, or says too little to be recorded as one."""


class UnreadableRow(Exception):
    """The row looks like a bout, but part of it makes no sense."""


class Remark(NamedTuple):
    line: int | None
    """None when it concerns the whole file."""
    reason: str


class Question(NamedTuple):
    """Something that the file leaves open."""

    key: str
    text: str
    choices: dict[str, str]
    """Each possible answer, with its label."""
    answer: str
    required: bool


@dataclass
class Findings:
    answers: Mapping[str, str]
    skipped: list[Remark] = field(default_factory=list)
    warnings: list[Remark] = field(default_factory=list)
    errors: list[Remark] = field(default_factory=list)
    """Any one of these stops the whole import."""
    questions: dict[str, Question] = field(default_factory=dict)
    joined: dict[int, int] = field(default_factory=dict)
    """The lines that tell a bout a second time, each with the line that is kept."""

    def copy(self) -> "Findings":
        """Return findings that can be added to without changing these."""
        return Findings(**{item.name: copy(getattr(self, item.name)) for item in fields(self)})

    def skip(self, line: int | None, reason: str) -> None:
        self.skipped.append(Remark(line, reason))

    def join(self, line: int, kept_line: int) -> None:
        """Count a row as a second account of the bout on another line."""
        self.joined[line] = kept_line

    def warn(self, line: int | None, reason: str) -> None:
        self.warnings.append(Remark(line, reason))

    def refuse(self, line: int | None, reason: str) -> None:
        self.errors.append(Remark(line, reason))

    def ask(
        self,
        key: str,
        text: str,
        choices: Mapping[str, str],
        line: int | None = None,
        *,
        required: bool = True,
        given: str = "",
    ) -> str:
        """The answer given, or nothing. A required question is an error until it is answered.

        `given` is an answer that came under another spelling of the key.
        """
        if key not in self.questions:
            answer = given or self.answers.get(key, "")
            if answer and answer not in choices:
                self.refuse(line, f"{text} The answer must be one of {', '.join(choices)}.")
                answer = ""
            elif required and not answer:
                self.refuse(line, text)
            self.questions[key] = Question(key, text, dict(choices), answer, required)
        return self.questions[key].answer

    def ask_about_word(
        self, key: str, text: str, choices: Mapping[str, str], line: int, given: str = ""
    ) -> str:
        """As `ask`, up to a point: a column of endless strange words has been given the wrong meaning."""
        if not given and key not in self.questions and len(self.questions) >= MOST_WORDS_ASKED_ABOUT:
            raise UnreadableRow(text)
        return self.ask(key, text, choices, line, given=given)


def quoted(text: str) -> str:
    return f"“{text[:79]}…”" if len(text) > 80 else f"“{text}”"
