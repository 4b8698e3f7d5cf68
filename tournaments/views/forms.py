"""The small forms on an organiser's pages.

A form draws its inputs and keeps what was typed. Its values then go through the same serializer and service
as a request to the API does.
"""

import re
from collections.abc import Iterable
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext, gettext_lazy, pgettext_lazy

from accounts.models import GUEST_NAME_LENGTH
from common.errors import Refused
from common.web.edit_forms import EditForm
from games.text import fold
from games.translation import bot_label
from tabular import ENCODINGS
from tournaments.api.request_serializers import LONGEST_ROUND
from tournaments.models import Entry, Tournament
from tournaments.models.league import CLUB_LENGTH

_CO_ORGANISER = gettext_lazy("A co-organiser’s account")


def require_valid(form: forms.BaseForm) -> dict[str, Any]:
    """Return the form's values, or raise its errors as a refusal."""
    if form.is_valid():
        return form.cleaned_data
    sentences = [f"{field.label}: {error}" for field in form for error in field.errors]
    raise Refused(" ".join([*sentences, *map(str, form.non_field_errors())]), code="invalid")


class EventForm(forms.Form):
    """A form that posts to an action on the whole event."""

    def __init__(self, event: Tournament, data: QueryDict | None = None, files: Any = None) -> None:
        super().__init__(data, files)

    def as_request(self) -> dict[str, Any]:
        """Return what was filled in as the API would take it, with the token of any confirmed preview."""
        values = require_valid(self) | {"confirm": self.data.get("confirm")}
        return {name: value for name, value in values.items() if value not in (None, "")}


class GuestListForm(EventForm):
    text = forms.CharField(
        label=gettext_lazy("Names, one a line"),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 5}),
    )
    file = forms.FileField(label=gettext_lazy("Or a CSV or XLSX file"), required=False)
    encoding = forms.ChoiceField(
        label=gettext_lazy("Encoding"), choices=[("", gettext_lazy("Detect it")), *ENCODINGS], required=False
    )


class InviteForm(EventForm):
    usernames = forms.CharField(
        label=gettext_lazy("Invite accounts"),
        widget=forms.TextInput(
            {"placeholder": gettext_lazy("Usernames, with commas between"), "autocapitalize": "none"}
        ),
    )

    def clean_usernames(self) -> list[str]:
        return re.findall(r"[^\s,;]+", self.cleaned_data["usernames"])


class BotsForm(EventForm):
    count = forms.IntegerField(label=gettext_lazy("Bots"), min_value=1, initial=1, required=False)

    def __init__(self, event: Tournament, data: QueryDict | None = None) -> None:
        super().__init__(event, data)
        levels = [(bot, bot_label(bot)) for bot in event.adapter.game.bots]
        self.fields["bot"] = forms.ChoiceField(label=gettext("Level"), choices=levels, initial="novice")


class AppointForm(EventForm):
    username = forms.CharField(
        label=_CO_ORGANISER,
        widget=forms.TextInput(
            {
                "aria-label": _CO_ORGANISER,
                "placeholder": gettext_lazy("An account’s name"),
                "autocapitalize": "none",
            }
        ),
    )


class TimerForm(EventForm):
    minutes = forms.IntegerField(
        label=gettext_lazy("Minutes"), min_value=0, max_value=LONGEST_ROUND, required=False
    )

    def __init__(self, event: Tournament, data: QueryDict | None = None) -> None:
        super().__init__(event, data)
        self.initial["minutes"] = event.round_minutes


EVENT_FORMS: dict[str, type[EventForm]] = {
    "guests": GuestListForm,
    "invite": InviteForm,
    "bots": BotsForm,
    "appoint": AppointForm,
    "timer": TimerForm,
}
"""The forms about the whole event, by the name of the action that each posts to."""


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
    seed = forms.IntegerField(label=pgettext_lazy("tournament", "Seed"), min_value=1)


ENTRY_FORMS: dict[str, type[EntryForm]] = {"rename": RenameForm, "club": ClubForm, "seed": SeedForm}
"""The forms about one entrant, by the name of the action that each posts to."""


class SeatForm(forms.Form):
    """A form that seats an entrant who has no seat in the published round."""

    entry = forms.ChoiceField(label=pgettext_lazy("verb", "Seat"))
    opponent = forms.ChoiceField(label=gettext_lazy("Against"), required=False)

    def __init__(self, unseated: Iterable[Entry], free: Iterable[Entry]) -> None:
        super().__init__()
        opponents = [*_choices(free), ("", gettext("Nobody: a bye"))]
        for name, choices in (("entry", _choices(unseated)), ("opponent", opponents)):
            self.fields[name].choices = choices  # type: ignore[attr-defined]
        self.initial["opponent"] = opponents[0][0]


class SwapForm(forms.Form):
    """A form that has two entrants change seats."""

    first = forms.ChoiceField(label=pgettext_lazy("seats", "Swap"))
    second = forms.ChoiceField(label=pgettext_lazy("swap seats", "With"))

    def __init__(self, seated: Iterable[Entry]) -> None:
        super().__init__()
        choices = [("", gettext("Choose…")), *_choices(sorted(seated, key=lambda entry: fold(entry.name)))]
        for field in self.fields.values():
            field.choices = choices  # type: ignore[attr-defined]


def _choices(entries: Iterable[Entry]) -> list[tuple[str, str]]:
    return [(str(entry.pk), entry.name) for entry in entries]
