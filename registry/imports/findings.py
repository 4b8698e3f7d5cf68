"""Holds the options of an import, and the warnings, errors and questions that it collects."""

from collections.abc import Mapping
from copy import copy
from dataclasses import dataclass, field, fields
from typing import NamedTuple

from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

SKIP = "skip"
MOST_WORDS_ASKED_ABOUT = 30


@dataclass(frozen=True)
class Options:
    """What the person who imports a file says about it."""

    fighter: str = ""
    """The name or profile id of the fighter whose career the file is."""
    discipline: str = ""
    bout_class: str = ""
    """The class, like the discipline, is for the rows that do not give their own."""
    encoding: str = ""
    answers: Mapping[str, str] = field(default_factory=dict)
    """The answers so far, by the key of each `Question`."""


class SkippedRow(Exception):
    """The row is no bout, or says too little to be recorded as one."""


class UnreadableRow(Exception):
    """The row looks like a bout, but part of it makes no sense."""


class Remark(NamedTuple):
    """A sentence about one line of the file, or about the whole file."""

    line: int | None
    """The line is None when the remark is about the whole file."""
    reason: str


class Question(NamedTuple):
    """Something that the file leaves open, for the person who imports it to settle."""

    key: str
    text: str
    choices: dict[str, str]
    """Each possible answer, with its label."""
    answer: str
    required: bool


@dataclass
class Findings:
    """Everything that reading and planning have to report or ask, with the answers given so far."""

    answers: Mapping[str, str]
    skipped: list[Remark] = field(default_factory=list)
    warnings: list[Remark] = field(default_factory=list)
    errors: list[Remark] = field(default_factory=list)
    """Any one error stops the whole import."""
    questions: dict[str, Question] = field(default_factory=dict)
    joined: dict[int, int] = field(default_factory=dict)
    """The lines that tell a bout a second time, each with the line that is kept."""
    not_bouts: set[int] = field(default_factory=set)
    """The skipped lines that are no bout at all, such as a footnote."""

    @property
    def asked(self) -> list[Question]:
        return list(self.questions.values())

    @property
    def problems(self) -> list[Remark]:
        """The errors that are not simply a question waiting for its answer."""
        asked = {question.text for question in self.questions.values()}
        return [remark for remark in self.errors if remark.reason not in asked]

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
        choices: Mapping[str, StrOrPromise],
        line: int | None = None,
        *,
        required: bool = True,
        given: str = "",
    ) -> str:
        """Record a question and return its answer, which is empty if there is none yet.

        A required question is an error until it is answered. `given` is an answer that came under another
        spelling of the key.
        """
        if key not in self.questions:
            answer = given or self.answers.get(key, "")
            if answer and answer not in choices:
                self.refuse(
                    line,
                    _("%(question)s The answer must be one of %(choices)s.")
                    % {"question": text, "choices": ", ".join(choices)},
                )
                answer = ""
            elif required and not answer:
                self.refuse(line, text)
            labels = {value: str(label) for value, label in choices.items()}
            self.questions[key] = Question(key, text, labels, answer, required)
        return self.questions[key].answer

    def ask_about_word(
        self, key: str, text: str, choices: Mapping[str, StrOrPromise], line: int, given: str = ""
    ) -> str:
        """Ask what a word means, or refuse its row once there are too many questions.

        A column of endless unknown words has most likely been given the wrong meaning.
        """
        if not given and key not in self.questions and len(self.questions) >= MOST_WORDS_ASKED_ABOUT:
            raise UnreadableRow(text)
        return self.ask(key, text, choices, line, given=given)


def merged_answers(earlier: Mapping[str, str], new: Mapping[str, str]) -> dict[str, str]:
    """Return the earlier answers with the new ones added. An empty answer takes its key back."""
    answers = {key: value for key, value in {**earlier, **new}.items() if value}
    if answers.get("table") == earlier.get("table"):
        return answers
    # What was said of one table's columns says nothing of another's.
    return {key: value for key, value in answers.items() if not key.startswith("column:")}


def quoted(text: str) -> str:
    """Return a file's text in quotation marks for a message, cut short if it is long."""
    return f"“{text[:79]}…”" if len(text) > 80 else f"“{text}”"
