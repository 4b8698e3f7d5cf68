"""The small forms on an organiser's pages."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext, gettext_lazy

from accounts.models import GUEST_NAME_LENGTH
from common.errors import Refused
from common.web.edit_forms import EditForm
from games.text import fold
from tournaments.api.request_serializers import MOST_BOUTS
from tournaments.models import Entry
from tournaments.models.entry import CLUB_LENGTH


def require_valid(form: forms.BaseForm) -> dict[str, Any]:
    """Return the form's values, or raise its errors as a refusal."""
    if not form.is_valid():
        raise Refused(
            " ".join(str(error) for errors in form.errors.values() for error in errors), code="invalid"
        )
    return form.cleaned_data


class EntryForm(EditForm, forms.Form):
    """A form that changes one thing about an entrant. Its field is named after the entry's attribute."""

    def __init__(self, entry: Entry, data: QueryDict | None = None) -> None:
        stored = {name: getattr(entry, name) for name in self.base_fields}
        super().__init__(data, initial=stored, auto_id=False)
        self.entry = entry
        for field in self.fields.values():
            field.widget.attrs |= {"aria-label": field.label, "placeholder": field.label}


class RenameForm(EntryForm):
    name = forms.CharField(label=gettext_lazy("Name"), max_length=GUEST_NAME_LENGTH)


class ClubForm(EntryForm):
    club = forms.CharField(label=gettext_lazy("Club"), max_length=CLUB_LENGTH, required=False)


class SeedForm(EntryForm):
    seed = forms.IntegerField(label=gettext_lazy("Seed"), min_value=1)


ENTRY_FORMS: dict[str, type[EntryForm]] = {"rename": RenameForm, "club": ClubForm, "seed": SeedForm}
"""The forms about one entrant, by the name of the action that each posts to."""


class SlipForm(forms.Form):
    """The three numbers on the result slip of a match between two."""

    red = forms.IntegerField(min_value=0, max_value=MOST_BOUTS, required=False)
    blue = forms.IntegerField(min_value=0, max_value=MOST_BOUTS, required=False)
    drawn = forms.IntegerField(min_value=0, max_value=MOST_BOUTS, required=False)

    def clean(self) -> dict[str, Any]:
        """Return the slip as the lists that are posted for `wins` and `draws`, or nothing if it is blank."""
        red, blue, drawn = map(self.cleaned_data.get, ("red", "blue", "drawn"))
        if self.errors or red is blue is drawn is None:
            return {}
        if (red is None) != (blue is None):
            raise forms.ValidationError(gettext("Give the bouts won by each of the two, with 0 for none."))
        if self.data.get("outcome"):
            raise forms.ValidationError(gettext("Fill in the slip or choose another outcome, but not both."))
        return {"wins": [red or 0, blue or 0], "draws": [drawn or 0]}


class SeatForm(forms.Form):
    """A form that seats an entrant who has no seat in the published round."""

    entry = forms.ChoiceField(label=gettext_lazy("Seat"))
    opponent = forms.ChoiceField(label=gettext_lazy("Against"), required=False)

    def __init__(self, unseated: Iterable[Entry], free: Iterable[Entry]) -> None:
        super().__init__()
        opponents = [*_choices(free), ("", gettext("Nobody: a bye"))]
        for name, choices in (("entry", _choices(unseated)), ("opponent", opponents)):
            self.fields[name].choices = choices  # type: ignore[attr-defined]
        self.initial["opponent"] = opponents[0][0]


class SwapForm(forms.Form):
    """A form that has two entrants change seats."""

    first = forms.ChoiceField(label=gettext_lazy("Swap"))
    second = forms.ChoiceField(label=gettext_lazy("With"))

    def __init__(self, seated: Iterable[Entry]) -> None:
        super().__init__()
        choices = [("", gettext("Choose…")), *_choices(sorted(seated, key=lambda entry: fold(entry.name)))]
        for field in self.fields.values():
            field.choices = choices  # type: ignore[attr-defined]


def _choices(entries: Iterable[Entry]) -> list[tuple[str, str]]:
    return [(str(entry.pk), entry.name) for entry in entries]
