"""The fields by which the previews of a record, a roster and a show ask what a file leaves open."""

from collections.abc import Iterable, Mapping
from typing import Any

from django import forms
from django.db.models import TextChoices
from django.utils.html import escape
from django.utils.translation import gettext, gettext_lazy

from registry.imports.findings import Question
from registry.imports.reading.columns import IGNORE, ColumnUse
from tabular import ENCODINGS

_MOST_RADIO_BUTTONS = 8


def question_field(text: str, choices: Mapping[str, str], answer: str) -> forms.ChoiceField:
    """Return a question as radio buttons, or as a menu if it has many choices."""
    few = len(choices) <= _MOST_RADIO_BUTTONS
    return forms.ChoiceField(
        label=text,
        choices=choices if few else {"": gettext("Choose…"), **choices},
        initial=answer,
        required=False,
        widget=forms.RadioSelect if few else forms.Select,
    )


def column_field(number: int, use: ColumnUse, meanings: type[TextChoices]) -> forms.ChoiceField:
    """Return the menu of what a column may mean, under its heading and an example of its cells."""
    return forms.ChoiceField(
        label=use.heading or gettext("Column %(number)d") % {"number": number},
        choices=[(IGNORE, gettext("Leave out")), *meanings.choices],
        initial=use.meaning,
        required=False,
        help_text=escape(use.example),
    )


def encoding_field(chosen: str = "") -> forms.ChoiceField:
    """Return the menu of encodings. It includes the one that is chosen, since the API takes any."""
    choices = [("", gettext_lazy("Work it out")), *ENCODINGS]
    unlisted = [] if chosen in dict(choices) else [(chosen, chosen)]
    label = gettext_lazy("Encoding, if names look wrong")
    return forms.ChoiceField(label=label, choices=[*choices, *unlisted], initial=chosen, required=False)


class QuestionsForm(forms.Form):
    """A form with a field for each question, named by its key."""

    def __init__(self, questions: Iterable[Question], *args: Any) -> None:
        super().__init__(*args)
        self._questions = list(questions)
        for question in self._questions:
            self.fields[question.key] = question_field(question.text, question.choices, question.answer)

    @property
    def questions(self) -> list[tuple[forms.BoundField, bool]]:
        """The field of each question, with whether it still needs an answer."""
        return [(self[each.key], each.required and not each.answer) for each in self._questions]

    @property
    def needs_answers(self) -> bool:
        return any(is_open for _field, is_open in self.questions)
