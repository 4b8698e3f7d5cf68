"""The form for a league's settings. Its fields are the API's, so that labels and limits are written once."""

import re
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext

from common.web.edit_forms import EditForm
from tournaments.leagues.request_serializers import MOST_PLACES, LeagueSettings
from tournaments.models import League, Scoring
from tournaments.views.settings_form import form_field


class LeagueForm(EditForm, forms.Form):
    def __init__(self, league: League, data: QueryDict | None) -> None:
        stored = {name: getattr(league, name) for name in LeagueSettings.Meta.fields}
        super().__init__(data, initial=stored | {"place_points": ", ".join(map(str, league.place_points))})
        for name, field in LeagueSettings().fields.items():
            usual: dict[str, Any] = {"label": field.label, "help_text": field.help_text, "required": False}
            if name == "place_points":
                self.fields[name] = forms.CharField(max_length=6 * MOST_PLACES, **usual)
            elif name == "scoring":
                self.fields[name] = forms.ChoiceField(choices=Scoring.choices, **usual)
            else:
                self.fields[name] = form_field(field)

    def clean_place_points(self) -> list[int] | None:
        figures = re.findall(r"[^\s,;/]+", self.cleaned_data["place_points"])
        if not all(figure.isdecimal() for figure in figures):
            raise forms.ValidationError(gettext("Give whole numbers with commas between, such as 10, 7, 5."))
        return list(map(int, figures)) or None

    def settings(self) -> dict[str, Any]:
        """Return what was sent as the API would take it. An empty box is left out, unless it may be empty."""
        return {
            name: value
            for name, value in self.cleaned_data.items()
            if name in self.data and (value not in (None, "") or name in ("description", "best_nights"))
        }
