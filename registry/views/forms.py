"""The forms that the fighter's pages and the admin share. None of them saves: services do."""

from typing import Any, TypeVar

from django import forms
from django.db.models import Model
from django.utils.text import format_lazy
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from common.errors import Refused
from common.web.forms import DayInput
from registry.careers.dates import UnclearDate, parse_date
from registry.field_labels import FIELD_LABELS
from registry.models import (
    AttestedBlock,
    Claim,
    CrewApplication,
    GuardianConsent,
    Profile,
    RecordEntry,
    Title,
)
from registry.models.careers import ENTRY_DETAILS
from registry.models.guardians import GUARDIAN_DETAILS
from registry.models.profiles import country_names
from registry.services.evidence import NewEvidence, file_evidence, link_evidence
from registry.services.profiles import DETAILS, TYPED_DETAILS
from registry.uploads.protocol import MAX_BYTES
from registry.views.weight_class_field import WeightClassField

M = TypeVar("M", bound=Model)
_BIRTH_DATE_HELP = _("It is never shown. Anybody under 18 needs a parent’s or guardian’s consent.")
_SHORT_TEXT = forms.Textarea(attrs={"rows": 3})


_TOO_LARGE = _("This is over the limit of {megabytes} MB. Split it into smaller files.")
_PICTURE_TOO_LARGE = _("That file is larger than {megabytes} MB. Send a smaller copy.")


def size_limit(most_bytes: int, message: StrOrPromise = _TOO_LARGE) -> dict[str, object]:
    """Return the attributes of a field by which its page refuses too much before it is sent."""
    too_large = format_lazy(message, megabytes=round(most_bytes / 2**20))
    return {"data-most-bytes": most_bytes, "data-too-large": too_large}


def upload_field(
    label: StrOrPromise, help_text: StrOrPromise, *, required: bool = True, takes_pdf: bool = True
) -> forms.FileField:
    """Return a field for a photo or a document. Its page refuses too large a file before sending it."""
    accept = "image/*,application/pdf" if takes_pdf else "image/*"
    widget = forms.FileInput({"accept": accept, **size_limit(MAX_BYTES, _PICTURE_TOO_LARGE)})
    return forms.FileField(label=label, help_text=help_text, required=required, widget=widget)


class BlankChoiceLabels(forms.BaseForm):
    """A form mixin that labels each select box's blank choice in words, in place of Django's dashes.

    It also lists countries in the reader's alphabetical order, which django-countries knows only for Latin.
    """

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, field in self.fields.items():
            if isinstance(field, forms.TypedChoiceField) and isinstance(field.widget, forms.Select):
                blank = gettext("Not known") if name == "method" else gettext("Choose…")
                choices = [("", ""), *country_names().items()] if name == "country" else field.widget.choices
                field.widget.choices = [(value, label if value else blank) for value, label in choices]


class EvidenceForm(BlankChoiceLabels, forms.Form):
    """A form that takes a link, a file or both as evidence."""

    link = forms.CharField(
        label=_("Link"),
        required=False,
        help_text=_("A results page, a report or a video."),
        widget=forms.TextInput(attrs={"inputmode": "url", "autocapitalize": "off"}),
    )
    file = upload_field(
        _("Photo or PDF"), _("Up to 20 MB. Only you and the reviewers can see it."), required=False
    )

    def clean_link(self) -> list[NewEvidence]:
        try:
            return [link_evidence(link)] if (link := self.cleaned_data["link"]) else []
        except Refused as error:
            raise forms.ValidationError(error.detail) from None

    def clean_file(self) -> list[NewEvidence]:
        try:
            return [file_evidence(upload)] if (upload := self.cleaned_data["file"]) else []
        except Refused as error:
            raise forms.ValidationError(error.detail) from None

    @property
    def new_evidence(self) -> list[NewEvidence]:
        return [*self.cleaned_data["link"], *self.cleaned_data["file"]]


class SubmissionForm(forms.ModelForm[M], EvidenceForm):
    """A form for one submission.

    Once it is valid, its `instance` and `new_evidence` are ready for a service.
    """


class DatedForm(SubmissionForm[Any]):
    """A submission form that reads the year, month and day from one text field."""

    field_order = ["name", "opponent_name", "date"]
    date = forms.CharField(
        label=_("Date"),
        max_length=40,
        help_text=_("As much as you know: 9 March 2019, March 2019, 2019 or (Buddhist era) 2562."),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance.year:
            self.initial.setdefault("date", str(self.instance.date))

    def clean_date(self) -> str:
        try:
            date = parse_date(self.cleaned_data["date"])
        except UnclearDate as error:
            raise forms.ValidationError(str(error)) from None
        self.instance.year, self.instance.month, self.instance.day = date.year, date.month, date.day
        return str(date)


class EntryForm(DatedForm):
    class Meta:
        model = RecordEntry
        fields = [field for field in ENTRY_DETAILS if field not in ("year", "month", "day")]
        labels = FIELD_LABELS
        help_texts = {
            "opponent_name": _("A ring name is fine. Leave it empty if you do not know."),
            "kind": _("Only a contest counts towards a card."),
            "notes": _("Only you and the reviewers can read these."),
        }
        widgets = {
            "notes": _SHORT_TEXT,
            "time": forms.TextInput(attrs={"placeholder": "2:45"}),
            "method_text": forms.TextInput(attrs={"placeholder": _("Left hook, split decision")}),
        }


class TitleForm(DatedForm):
    class Meta:
        model = Title
        fields = ["name", "discipline"]
        labels = FIELD_LABELS | {"name": _("Title")}
        help_texts = {"name": _("In full, with the body or stadium that awards it.")}


class BlockForm(SubmissionForm[AttestedBlock]):
    class Meta:
        model = AttestedBlock
        fields = [
            *("wins", "losses", "draws", "wins_by_stoppage", "losses_by_stoppage"),
            *("first_year", "last_year", "discipline", "bout_class", "attested_by"),
        ]
        labels = FIELD_LABELS
        help_texts = {
            "wins_by_stoppage": _("Knockouts, TKOs and submissions. Leave it empty if unknown."),
            "losses_by_stoppage": _("Write 0 if you were never stopped."),
            "attested_by": _("The gym or promoter who vouches for them. This is shown in public."),
        }


class RoleForm(SubmissionForm[CrewApplication]):
    class Meta:
        model = CrewApplication
        fields = ["role", "statement"]
        labels = FIELD_LABELS | {"statement": _("Where have you worked, and who can confirm it?")}
        widgets = {"statement": _SHORT_TEXT}


class GuardianFields(forms.ModelForm[GuardianConsent]):
    """The fields for a parent or guardian. Once the form is valid, its `instance` is their consent."""

    class Meta:
        model = GuardianConsent
        fields = GUARDIAN_DETAILS
        widgets = {
            "relationship": forms.TextInput(attrs={"placeholder": _("Mother, father, guardian")}),
            "phone": forms.TelInput(),
        }


class ClaimForm(EvidenceForm):
    birth_date = forms.DateField(label=_("Birth date"), help_text=_BIRTH_DATE_HELP, widget=DayInput)
    statement = forms.CharField(
        label=_("How can a reviewer tell that this is you?"),
        required=False,
        max_length=Claim._meta.get_field("statement").max_length,
        help_text=_("Name a coach or promoter who will confirm it, or add a licence or passport below."),
        widget=_SHORT_TEXT,
    )
    consents = forms.BooleanField(
        label=_("Publish a card with my name and photo for people to play with. I can withdraw this later."),
        required=False,
    )

    @property
    def claim(self) -> dict[str, Any]:
        """Return the keyword arguments for a service that makes a claim."""
        given = self.cleaned_data
        return {name: given[name] for name in ("statement", "consents", "birth_date")} | {
            "evidence": self.new_evidence
        }


class ProfileForm(BlankChoiceLabels, forms.ModelForm[Profile]):
    ring_names = forms.CharField(
        label=_("Ring names"),
        required=False,
        help_text=_("Other names on the record, one a line."),
        widget=forms.Textarea(attrs={"rows": 2}),
    )

    class Meta:
        model = Profile
        fields = TYPED_DETAILS
        labels = FIELD_LABELS
        help_texts = {
            "name": _("As it should appear on the card, in Latin letters if you can."),
            "native_name": _("In Thai or Cyrillic, for example."),
            "birth_date": _BIRTH_DATE_HELP,
        }
        widgets = {"birth_date": DayInput}
        field_classes = {"weight_class": WeightClassField}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance.pk:
            names = self.instance.waiting_ring_names or map(str, self.instance.ring_names.all())
            self.initial["ring_names"] = "\n".join(names)

    @property
    def details(self) -> dict[str, Any]:
        """Return the keyword arguments for a service that writes a profile."""
        details = {field: self.cleaned_data[field] for field in DETAILS if field in self.cleaned_data}
        return details | {"ring_names": self.cleaned_data["ring_names"].splitlines()}

    @property
    def changed_details(self) -> dict[str, Any]:
        """Return only the `details` that the user altered, so that the rest stay as they are stored."""
        return {field: value for field, value in self.details.items() if field in self.changed_data}
