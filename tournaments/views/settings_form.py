"""The settings page's form. Its fields are the API's, so that their labels and limits are written once."""

from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from rest_framework import serializers

from common.dates import with_gregorian_year
from common.web.edit_forms import EditForm
from tournaments.api.request_serializers import Settings
from tournaments.formats.plan import Tiebreak
from tournaments.models import Seeding, Tournament
from tournaments.services.events import CHANGEABLE_LATER

_TIEBREAKS = 3


class LocalTimeInput(forms.DateTimeInput):
    """An input for a date and time in the viewer's zone.

    The page's script posts the viewer's offset from UTC on that day. Without it, the site's zone is meant.
    """

    input_type = "datetime-local"

    def value_from_datadict(self, data: Mapping[str, Any], files: Any, name: str) -> str:
        return f"{with_gregorian_year(data[name])}{data.get('offset', '')}" if data.get(name) else ""

    def format_value(self, value: object) -> str:
        text = value.isoformat() if isinstance(value, datetime) else str(value or "")
        return text[: len("2000-01-01T00:00")]


class LocalTimeField(forms.DateTimeField):
    """A date and time, cleaned to the minute in UTC."""

    widget = LocalTimeInput

    def to_python(self, value: Any) -> datetime | None:
        moment = super().to_python(value)
        try:
            return moment and moment.astimezone(UTC).replace(second=0, microsecond=0)
        except OverflowError:
            raise forms.ValidationError(self.error_messages["invalid"], code="invalid") from None


class SettingsForm(EditForm, forms.Form):
    """The form for an event's settings and its game's terms. What the start has fixed is disabled."""

    def __init__(self, event: Tournament, data: QueryDict | None) -> None:
        terms = event.adapter.event_form().fields
        self._api_fields = {**Settings().fields, **terms}
        stored = {name: getattr(event, name) for name in Settings.Meta.fields}
        defaults = {
            name: each.default for name, each in terms.items() if each.default is not serializers.empty
        }
        super().__init__(data, initial=stored | defaults | event.choices)
        self._terms, order = list(terms), self._api_fields.pop("tiebreaks")
        del self._api_fields["game"]
        if event.adapter.game.seats[-1] == 2:
            del self._api_fields["table_size"]
        self.fields.update({name: form_field(field) for name, field in self._api_fields.items()})
        if event.league_id is None:
            seedings = [each for each in Seeding.choices if each[0] != Seeding.LEAGUE]
            self.fields["seeding"].choices = seedings  # type: ignore[attr-defined]
        self._tiebreaks = [f"tiebreak_{n}" for n in range(1, 1 + max(_TIEBREAKS, len(event.tiebreaks)))]
        for number, name in enumerate(self._tiebreaks, 1):
            self.fields[name] = forms.ChoiceField(
                choices=[("", gettext("As usual")), *Tiebreak.choices],
                label=gettext("Tiebreak %(number)d") % {"number": number},
                help_text=order.help_text or "" if number == 1 else "",
                initial=dict(enumerate(event.tiebreaks, 1)).get(number),
                required=False,
            )
        if event.starts_at and not self.is_bound:
            self.fields["starts_at"].widget.attrs["data-moment"] = event.starts_at.isoformat()
        for name, field in self.fields.items():
            # What was typed before the start must be refused, where a disabled field would ignore it.
            field.disabled = not event.is_ahead and name not in CHANGEABLE_LATER and name not in self.data

    def terms(self) -> list[forms.BoundField]:
        return [self[name] for name in self._terms]

    def tiebreaks(self) -> list[forms.BoundField]:
        return [self[name] for name in self._tiebreaks]

    def settings(self) -> dict[str, Any]:
        """Return what was sent as the API would take it. An empty box is null, or else is left out."""
        values = {}
        for name, field in self._api_fields.items():
            value = self.cleaned_data[name]
            if name not in self.data:
                continue
            if value not in (None, "") or getattr(field, "allow_blank", False):
                values[name] = value
            elif field.allow_null:
                values[name] = None
        if self._tiebreaks[0] in self.data:
            values["tiebreaks"] = [
                self.cleaned_data[each] for each in self._tiebreaks if self.cleaned_data[each]
            ]
        return values


def form_field(field: Any) -> forms.Field:
    """Return the Django form field that stands for one of the API's serializer fields."""
    usual = {"label": field.label, "help_text": field.help_text or "", "required": field.required}
    match field:
        case serializers.ChoiceField():
            blank = (
                [("", gettext("None") if field.allow_null else gettext("Any"))] if _is_optional(field) else []
            )
            return forms.ChoiceField(choices=[*blank, *field.choices.items()], **usual)
        case serializers.BooleanField(allow_null=True):
            answers = [("", gettext("Only when online")), (True, gettext("Yes")), (False, gettext("No"))]
            return forms.NullBooleanField(widget=forms.Select(choices=answers), **usual)
        case serializers.BooleanField():
            return forms.BooleanField(**usual)
        case serializers.IntegerField():
            return forms.IntegerField(min_value=field.min_value, max_value=field.max_value, **usual)
        case serializers.DateTimeField():
            return LocalTimeField(**usual)
    is_long = field.style.get("base_template") == "textarea.html"
    widget = forms.Textarea({"rows": 3}) if is_long else None
    return forms.CharField(max_length=field.max_length, widget=widget, **usual)


def _is_optional(field: Any) -> bool:
    """Say whether a choice can be left blank. The event's own settings, unlike a game's, have defaults."""
    return field.allow_null or (
        field.default is serializers.empty and field.field_name not in Settings.Meta.fields
    )
