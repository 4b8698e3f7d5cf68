"""Records how each wording of a result or method was understood, and applies answers that overrule it."""

from collections.abc import Mapping
from dataclasses import dataclass

from django.utils.translation import gettext

from registry.enums import BoutKind, FightResult, Method
from registry.imports.findings import SKIP, Findings, quoted
from registry.imports.reading.phrases import normalised

RESULT = "result"
METHOD = "method"
_LONGEST_KEY = {RESULT: 40, METHOD: 100}


def meanings(topic: str) -> dict[str, str]:
    """Return what a wording of a result or of a method can be said to mean, each with its label."""
    if topic == METHOD:
        return {method.value: str(method.label) for method in Method}
    kinds = [kind for kind in BoutKind if kind is not BoutKind.CONTEST]
    return {
        **{word.value: str(word.label) for word in (*FightResult, *kinds)},
        SKIP: gettext("Skip these rows"),
    }


@dataclass(slots=True)
class Wording:
    """One way in which a file words a result or a method."""

    key: str
    text: str
    meaning: str
    """The meaning is empty while it is unknown."""
    line: int
    """The line on which the wording first appears."""
    count: int = 0


class Glossary:
    """Counts a file's wordings of one topic, which is `RESULT` or `METHOD`."""

    def __init__(self, topic: str, findings: Findings) -> None:
        self._topic = topic
        self.choices = meanings(topic)
        self.wordings: dict[str, Wording] = {}
        self._answers = dict(self._checked(findings.answers, findings))
        self.unused_answers = {
            self.key(key.partition(":")[2]): key for key in findings.answers if self._is_ours(key)
        }
        """The answers that no wording has used yet, each with its key as it was typed."""

    def _is_ours(self, key: str) -> bool:
        return key.startswith(f"{self._topic}:")

    def _checked(self, answers: Mapping[str, str], findings: Findings) -> list[tuple[str, str]]:
        checked = []
        for key in filter(self._is_ours, answers):
            if answers[key] in self.choices:
                checked.append((self.key(key.partition(":")[2]), answers[key]))
            elif answers[key]:
                message = gettext("The answer to %(key)s must be one of %(choices)s.")
                findings.refuse(None, message % {"key": quoted(key), "choices": ", ".join(self.choices)})
        return checked

    def key(self, text: str) -> str:
        """Return the key of the answer about a wording, which ignores case, accents and punctuation."""
        return f"{self._topic}:{normalised(text)[: _LONGEST_KEY[self._topic]].strip()}"

    def answer(self, text: str) -> str:
        """Return what the user said that the wording means, if anything."""
        if not self._answers:
            return ""
        self.unused_answers.pop(self.key(text), None)
        return self._answers.get(self.key(text), "")

    def count(self, text: str, meaning: str, line: int) -> None:
        """Record that a row has the wording, and what it was taken to mean."""
        key = self.key(text)
        if key not in self.wordings:
            self.wordings[key] = Wording(key, text[:100], str(meaning), line)
        self.wordings[key].count += 1

    def in_order(self) -> list[Wording]:
        """Return the wordings, the unknown ones first and then the commonest."""
        return sorted(self.wordings.values(), key=lambda found: (bool(found.meaning), -found.count))
