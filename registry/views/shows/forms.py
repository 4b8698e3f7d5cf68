"""Holds the forms that list a show, take its sheets and answer the questions about them."""

from typing import Any

from django import forms
from django.conf import settings
from django.utils.translation import gettext, override
from django.utils.translation import gettext_lazy as _

from common.web.edit_forms import EditForm
from common.web.forms import DayInput
from games.trading.enums import Discipline
from registry.enums import BoutClass, BoutKind, FightResult
from registry.field_labels import FIELD_LABELS
from registry.imports.reading.columns import Column
from registry.imports.reading.show_sheet import LIMITS, MOST_BOUTS
from registry.models import Show, ShowBout
from registry.models.careers import MOST_ROUNDS
from registry.models.profiles import NAME_LENGTH
from registry.models.shows import SHOW_DETAILS
from registry.shows.previews import ENCODING, NO, YES, Preview, SheetPerson
from registry.shows.promoting import WINNERS
from registry.views.forms import BlankChoiceLabels, EvidenceForm, size_limit
from registry.views.imports.fields import QuestionsForm, column_field, encoding_field

_MOST_QUESTIONS = 60
_MOST_COLUMNS = 40


class ShowForm(BlankChoiceLabels, forms.ModelForm[Show]):
    class Meta:
        model = Show
        fields = [*SHOW_DETAILS, "discipline", "bout_class"]
        labels = FIELD_LABELS
        widgets = {"date": DayInput}
        help_texts = {
            "bout_class": _("For most of its bouts. Any bout can have its own class and discipline.")
        }


class EditShowForm(EditForm, ShowForm):
    pass


class SheetForm(EvidenceForm):
    sheet = forms.FileField(
        label=_("Choose a file"),
        required=False,
        help_text=_(
            "CSV, XLSX or a saved web page, with the headings Red and Blue and, for results, Winner."
        ),
        widget=forms.FileInput(size_limit(LIMITS.bytes)),
    )
    text = forms.CharField(
        label=_("Or paste a table"),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 4, "wrap": "off", "spellcheck": "false"}),
    )


class BoutForm(forms.Form):
    """One bout that is typed in. It is read afterwards like a row of a file, which reports what is amiss."""

    red = forms.CharField(label=_("Red corner"), max_length=NAME_LENGTH, required=False)
    blue = forms.CharField(label=_("Blue corner"), max_length=NAME_LENGTH, required=False)
    winner = forms.ChoiceField(label=_("Winner"), choices=[("", _("Choose…")), *WINNERS], required=False)
    method = forms.CharField(
        label=_("Method"), max_length=200, required=False, widget=forms.TextInput({"list": "methods"})
    )
    round = forms.IntegerField(label=_("Round"), min_value=1, max_value=MOST_ROUNDS, required=False)
    time = forms.CharField(label=_("Time"), max_length=10, required=False)
    discipline = forms.ChoiceField(
        label=_("Discipline"), choices=[("", _("As the show")), *Discipline.choices()], required=False
    )
    bout_class = forms.ChoiceField(
        label=_("Class"), choices=[("", _("As the show")), *BoutClass.choices], required=False
    )
    kind = forms.ChoiceField(
        label=_("Kind"), choices=[("", BoutKind.CONTEST.label), *BoutKind.choices[1:]], required=False
    )


BoutForms = forms.formset_factory(
    BoutForm, extra=0, max_num=MOST_BOUTS, absolute_max=MOST_BOUTS, validate_max=True
)


def as_typed(show: Show, bout: ShowBout) -> dict[str, Any]:
    """Return a stored bout as the values of a `BoutForm`."""
    red, blue = bout.corners.all()
    corners: dict[str, str] = {FightResult.WIN: "red", FightResult.LOSS: "blue"}
    # The form is read back like a file, and the reader may not know another language's label.
    with override(settings.LANGUAGE_CODE):
        method = bout.method_label
    return {
        "red": red.name,
        "blue": blue.name,
        "winner": corners.get(bout.result, bout.result),
        "method": method,
        "round": bout.round,
        "time": bout.time,
        "discipline": "" if bout.discipline == show.discipline else bout.discipline,
        "bout_class": "" if bout.bout_class == show.bout_class else bout.bout_class,
        "kind": "" if bout.kind == BoutKind.CONTEST else bout.kind,
    }


class DraftForm(QuestionsForm):
    """The questions of a draft's preview, with fields for each fighter and each column."""

    shown = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, preview: Preview, *args: Any) -> None:
        asked = preview.findings.questions
        self._preview, self._people = preview, {person.question_key: person for person in preview.people}
        others = sorted(
            (q for q in asked.values() if q.key not in self._people), key=lambda q: bool(q.answer)
        )
        super().__init__(others[:_MOST_QUESTIONS], *args)
        self.initial["shown"] = preview.version
        for key, person in self._people.items():
            self.fields[person.child_key] = forms.BooleanField(
                label=gettext("Under 18"), initial=person.is_child, required=False
            )
            if question := asked.get(key):
                self.fields[key] = forms.ChoiceField(
                    label=question.text,
                    choices=question.choices,
                    initial=question.answer,
                    required=False,
                    widget=forms.RadioSelect,
                )
        self._columns = [use for use in preview.reading.columns[:_MOST_COLUMNS] if use.key not in asked]
        for number, use in enumerate(self._columns, 1):
            self.fields[use.key] = column_field(number, use, Column)
        self.fields[ENCODING] = encoding_field(preview.findings.answers.get(ENCODING, ""))

    @property
    def columns(self) -> list[forms.BoundField]:
        return [self[key] for key in (*(use.key for use in self._columns), ENCODING)]

    @property
    def bouts(self) -> list[dict[str, Any]]:
        """Each bout with its two corners. Somebody who is in several has their fields in the first."""
        seen: set[SheetPerson] = set()

        def corner(person: SheetPerson) -> dict[str, Any]:
            if person in seen:
                return {"name": person.name, "is_repeat": True}
            seen.add(person)
            who = self[person.question_key] if person.question_key in self.fields else None
            return {"name": person.name, "who": who, "child": self[person.child_key]}

        return [
            {"line": line, "bout": bout, "corners": [corner(red), corner(blue)]}
            for line, bout, red, blue in self._preview.bouts
        ]

    @property
    def is_stale(self) -> bool:
        return self["shown"].data not in (None, self.initial["shown"])

    @property
    def answers(self) -> dict[str, str]:
        """The answers that differ from what the page showed."""
        changed = {key: self.cleaned_data[key] for key in self.changed_data if key != "shown"}
        return {
            key: (YES if value else NO) if isinstance(value, bool) else value
            for key, value in changed.items()
            if isinstance(value, bool) or key in self.data
        }

    @property
    def changes_the_reading(self) -> bool:
        """Whether an answer is about more than who a fighter is, so that the bouts must be shown again."""
        return any(not key.startswith(("person:", "child:")) for key in self.answers)
