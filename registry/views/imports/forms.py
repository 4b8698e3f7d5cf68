"""Holds the forms that upload a record and answer the questions of its preview."""

import hashlib
import json
from dataclasses import replace
from typing import Any

from django import forms
from django.utils.text import format_lazy
from django.utils.translation import gettext, gettext_lazy, ngettext

from accounts.models import User
from games.trading.enums import Discipline
from registry.enums import BoutClass
from registry.imports.access import name_with_id
from registry.imports.findings import Options
from registry.imports.reading.columns import IGNORE, Column, ColumnUse
from registry.imports.reading.glossary import METHOD, RESULT, meanings
from registry.imports.reading.records_file import LIMITS
from registry.imports.reading.rows import UNREADABLE_ROWS
from registry.imports.reporting.report import WordingData, first_questions
from registry.models import ImportJob
from registry.services.access import kept_profile, managed_places
from registry.services.import_jobs import options_of
from registry.views.forms import size_limit
from registry.views.imports.fields import column_field, encoding_field, question_field

MOST_QUESTIONS = 40
MOST_WORDINGS = 60
_TEXT_TOO_LARGE = gettext_lazy(
    "This is over the limit of {megabytes} MB. Save it as a file, and upload that."
)


class OptionsForm(forms.Form):
    """The options of an import. Only a reviewer may name any fighter, or vouch for the bouts."""

    fighter = forms.CharField(
        label=gettext_lazy("Whose career is it?"),
        max_length=150,
        required=False,
        help_text=gettext_lazy(
            "A name, or a profile's id. Leave it empty for a table of many fighters' results."
        ),
    )
    discipline = forms.ChoiceField(
        label=gettext_lazy("Discipline"),
        choices=[("", gettext_lazy("As the file or profile says")), *Discipline.choices()],
        required=False,
    )
    bout_class = forms.ChoiceField(
        label=gettext_lazy("Class"),
        choices=[("", gettext_lazy("As the file says, or professional")), *BoutClass.choices],
        required=False,
    )
    verify = forms.BooleanField(
        label=gettext_lazy("I vouch for these bouts: import them as verified"), required=False
    )

    def __init__(self, user: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._asked: set[str] = set()
        if not user.is_reviewer:
            del self.fields["fighter"], self.fields["verify"]
            self._offer_roster(user)

    def _offer_roster(self, user: User) -> None:
        """Let a gym's manager choose whose career it is, among the gym's people and themselves."""
        places = managed_places(user).select_related("profile").order_by("profile__search_name")
        if people := [place.profile for place in places]:
            everyone = dict.fromkeys(filter(None, [kept_profile(user), *people]))
            choices = [(name_with_id(person), person.name) for person in everyone]
            self.fields["fighter"] = forms.ChoiceField(
                label=self.base_fields["fighter"].label, choices=choices, required=False
            )

    @property
    def settings(self) -> list[forms.BoundField]:
        names = ("fighter", "discipline", "bout_class", "encoding", "verify")
        return [self[name] for name in names if name in self.fields and name not in self._asked]

    def options(self) -> Options:
        return Options(
            *(self.cleaned_data.get(name, "") for name in ("fighter", "discipline", "bout_class", "encoding"))
        )


class UploadForm(OptionsForm):
    file = forms.FileField(
        label=gettext_lazy("Choose a file"),
        required=False,
        help_text=format_lazy(
            gettext_lazy("CSV, TSV, XLSX, JSON or a saved web page, up to {megabytes} MB and {rows} rows."),
            megabytes=LIMITS.megabytes,
            rows=f"{LIMITS.rows:,}",
        ),
        widget=forms.FileInput(size_limit(LIMITS.bytes)),
    )
    text = forms.CharField(
        label=gettext_lazy("Or paste a table"),
        required=False,
        strip=False,
        help_text=gettext_lazy("Copy it from a spreadsheet or a web page, headings included."),
        widget=forms.Textarea(
            {"rows": 7, "wrap": "off", "spellcheck": "false", **size_limit(2 * 2**20, _TEXT_TOO_LARGE)}
        ),
    )


class PreviewForm(OptionsForm):
    """The options of an import, with a field for each column, wording and question of its preview."""

    most_wordings = MOST_WORDINGS
    shown = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, job: ImportJob, *args: Any) -> None:
        report = job.report or {}
        preview = json.dumps([job.options, job.verify, report], sort_keys=True)
        digest = hashlib.sha256(preview.encode()).hexdigest()[:16]
        super().__init__(job.owner, *args, initial={**job.options, "verify": job.verify, "shown": digest})
        # A file that could not be read has no format yet, and its alphabet may be the reason.
        may_be_text = (report.get("format") or "text").startswith(("text", "HTML"))
        options = options_of(job)
        if may_be_text or options.encoding:
            self.fields["encoding"] = encoding_field(options.encoding)
        self._wordings = {METHOD: report.get("methods", [])[:MOST_WORDINGS]}
        # An unknown method is answered in the list of methods, and does not stop the import.
        listed = {wording["key"] for wording in self._wordings[METHOD]}
        self._questions = first_questions(
            [q for q in report.get("questions", []) if q["key"] not in listed], MOST_QUESTIONS
        )
        self._columns = report.get("columns", [])
        for question in self._questions:
            # A question about an option, such as the discipline, takes that option's place.
            self._asked.add(question["key"])
            self.fields[question["key"]] = question_field(
                question["text"], question["choices"], question["answer"]
            )
        results = (wording for wording in report.get("results", []) if wording["key"] not in self._asked)
        self._wordings[RESULT] = list(results)[:MOST_WORDINGS]
        self._add_wordings(options)
        self._add_columns()

    def _add_wordings(self, options: Options) -> None:
        for topic, wordings in self._wordings.items():
            labels = meanings(topic)
            for wording in wordings:
                answer = options.answers.get(wording["key"], "")
                if answer:
                    unanswered = gettext("Take my answer back")
                elif wording["meaning"]:
                    unanswered = gettext("%(meaning)s, as read") % {"meaning": labels[wording["meaning"]]}
                else:
                    unanswered = gettext("Not known")
                self.fields[wording["key"]] = forms.ChoiceField(
                    label=wording["text"],
                    choices=[("", unanswered), *labels.items()],
                    initial=answer,
                    required=False,
                )

    def _add_columns(self) -> None:
        for number, column in enumerate(self._columns, 1):
            if column["key"] in self._asked:
                continue
            example, filled = column["example"] or gettext("Empty"), column.get("filled", 0)
            if filled and column["meaning"] == IGNORE:
                message = ngettext(
                    "%(count)s value unused: %(example)s", "%(count)s values unused: %(example)s", filled
                )
                example = message % {"count": f"{filled:,}", "example": example}
            use = ColumnUse(column["key"], column["heading"], example, column["meaning"])
            self.fields[use.key] = column_field(number, use, Column)

    @property
    def questions(self) -> list[tuple[forms.BoundField, bool]]:
        """The field of each question, with whether it stops the import."""
        return [
            (self[q["key"]], not q["answer"] and (q["required"] or q["key"] == UNREADABLE_ROWS))
            for q in self._questions
        ]

    @property
    def needs_answers(self) -> bool:
        return any(is_open for _field, is_open in self.questions)

    @property
    def has_unknown_words(self) -> bool:
        return not all(wording["meaning"] for wordings in self._wordings.values() for wording in wordings)

    @property
    def is_stale(self) -> bool:
        """Whether the preview has changed since the page that sent this form was shown."""
        return self["shown"].data not in (None, self.initial["shown"])

    @property
    def has_new_answers(self) -> bool:
        return bool(set(self.changed_data) - {"shown"})

    @property
    def is_unreadable(self) -> bool:
        """Whether no table was found, so that most likely another file is needed."""
        return not (self._questions or self._columns)

    @property
    def columns(self) -> list[forms.BoundField]:
        return [self[column["key"]] for column in self._columns if column["key"] not in self._asked]

    @property
    def result_wordings(self) -> list[tuple[forms.BoundField, WordingData]]:
        return [(self[wording["key"]], wording) for wording in self._wordings[RESULT]]

    @property
    def method_wordings(self) -> list[tuple[forms.BoundField, WordingData]]:
        return [(self[wording["key"]], wording) for wording in self._wordings[METHOD]]

    def options(self) -> Options:
        keys = self.fields.keys() - {*self.base_fields, "encoding"}
        return replace(
            super().options(),
            answers={key: self.cleaned_data[key] for key in self.changed_data if key in keys},
        )
