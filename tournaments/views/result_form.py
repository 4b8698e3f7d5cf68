"""The form for a match's result: a one-press outcome, a slip, finishing places or the judges' cards."""

import re
from dataclasses import dataclass
from typing import Any

from django import forms
from django.contrib.humanize.templatetags.humanize import ordinal
from django.http import QueryDict
from django.utils.translation import gettext

from tournaments.api.request_serializers import MOST_BOUTS, SCORED_ROUNDS
from tournaments.formats.best_of import DRAWS_TO_SETTLE
from tournaments.formats.match import ABSENT
from tournaments.models import Tournament
from tournaments.presenters import ShownMatch
from tournaments.reports.wording import outcome_line
from tournaments.views.forms import require_valid

CARD_ROUNDS = range(1, SCORED_ROUNDS + 1)
_SLIP = ("red", "blue", "drawn")
_SCORE = re.compile(r"(\d{1,2})\s*[-–—:/ ]\s*(\d{1,2})")


@dataclass(frozen=True)
class OutcomeChoice:
    """A result that can be entered with one press."""

    value: str
    """The request fields that it stands for, as a query string."""
    text: str
    corner: str = ""
    usual: bool = True
    """Whether it is common enough to have a button on the desk."""


class RoundScoreField(forms.CharField):
    """One judge's score for one round, typed like 10-9 and cleaned to an item of the API's `scorecards`."""

    def __init__(self, judge: str, round: int, **options: Any) -> None:
        attrs = {"aria-label": options["label"], "maxlength": 7, "autocomplete": "off"}
        super().__init__(required=False, widget=forms.TextInput(attrs), **options)
        self.judge, self.round = judge, round

    def clean(self, value: Any) -> dict[str, Any] | None:
        if not (text := super().clean(value)):
            return None
        if not (score := _SCORE.fullmatch(text)):
            message = gettext("Write the score like 10-9, not “%(typed)s”.")
            raise forms.ValidationError(message, params={"typed": text[:20]})
        return {"judge": self.judge, "round": self.round, "red": score[1], "blue": score[2]}


class ResultForm(forms.Form):
    """The form for one match's result. A match between two has other fields than a table of several.

    It checks only what was typed. Whether a result fits the match is for `services.results` to say, so
    `outcome` and `drop` take any value.
    """

    def __init__(self, event: Tournament, match: ShownMatch, data: QueryDict | None = None) -> None:
        super().__init__(data, auto_id=False)
        self.outcomes: list[OutcomeChoice] = []
        self._places: list[str] = []
        self.card_names: list[tuple[str, list[str]]] = []
        """Each judge's name, with the names of that judge's fields."""
        if len(match.sides) == 2:
            self._add_outcome_and_slip(event, match)
            self._add_cards(event, match)
        else:
            self._add_places(match)
        present = [
            (each.entry.pk, each.text) for each in match.sides if each.entry and not each.entry.is_absent
        ]
        self.fields["drop"] = forms.Field(
            required=False, widget=forms.CheckboxSelectMultiple(choices=present)
        )

    def slip(self) -> list[forms.BoundField]:
        return [self[name] for name in _SLIP]

    def places(self) -> list[forms.BoundField]:
        return [self[name] for name in self._places]

    def cards(self) -> list[tuple[str, list[forms.BoundField]]]:
        return [(judge, [self[name] for name in names]) for judge, names in self.card_names]

    def clean(self) -> dict[str, Any]:
        values = self.cleaned_data
        red, blue, drawn = map(values.get, _SLIP)
        if self.errors or red is blue is drawn is None:
            return values
        if (red is None) != (blue is None):
            raise forms.ValidationError(gettext("Give the bouts won by each of the two, with 0 for none."))
        if values["outcome"]:
            raise forms.ValidationError(gettext("Fill in the slip or choose another outcome, but not both."))
        return values | {"wins": [red or 0, blue or 0], "draws": [drawn or 0]}

    def as_request(self) -> QueryDict:
        """Return what was posted as the API would take it, or raise the form's errors as a refusal."""
        values = require_valid(self)
        lists = {
            "wins": values.get("wins"),
            "draws": values.get("draws"),
            "places": [values[name] for name in self._places if values[name]],
            "scorecards": [values[name] for _, names in self.card_names for name in names if values[name]],
        }
        request = QueryDict(values.get("outcome", ""), mutable=True)
        request.update(self.data)
        for name, items in lists.items():
            if items:
                request.setlist(name, items)
        return request

    def _add_outcome_and_slip(self, event: Tournament, match: ShownMatch) -> None:
        self.outcomes = _outcomes(event, match)
        choices = [*((each.value, each.text) for each in self.outcomes), ("", "")]
        self.fields["outcome"] = forms.CharField(required=False, widget=forms.RadioSelect(choices=choices))
        labels = [gettext("Bouts won by %(name)s") % {"name": side.text} for side in match.sides]
        for name, label in zip(_SLIP, [*labels, gettext("Drawn bouts")], strict=True):
            self.fields[name] = forms.IntegerField(
                label=label, min_value=0, max_value=MOST_BOUTS, required=False
            )

    def _add_cards(self, event: Tournament, match: ShownMatch) -> None:
        for judge, judge_name in event.adapter.game.judges.items():
            names = [f"card-{judge}-{round}" for round in CARD_ROUNDS]
            self.card_names.append((judge_name, names))
            for round, name in zip(CARD_ROUNDS, names, strict=True):
                label = gettext("%(judge)s, round %(round)d") % {"judge": judge_name, "round": round}
                self.fields[name] = RoundScoreField(judge, round, label=label)
        for card in match.row.scorecards if match.row else []:
            self.initial[f"card-{card['judge']}-{card['round']}"] = f"{card['red']}-{card['blue']}"

    def _add_places(self, match: ShownMatch) -> None:
        places = [(place, ordinal(place)) for place in range(1, len(match.sides) + 1)]
        choices = [("", gettext("Place…")), *places, (ABSENT, gettext("Absent"))]
        for number, side in enumerate(match.sides, 1):
            has_left = side.place is None and side.entry and side.entry.is_absent
            self._places.append(name := f"place_{number}")
            self.fields[name] = forms.ChoiceField(
                label=side.text, choices=choices, initial=ABSENT if has_left else side.place
            )


def _outcomes(event: Tournament, match: ShownMatch) -> list[OutcomeChoice]:
    """Return the outcomes of a match between two that take one press. Any other is entered as a slip."""
    needed, knockout = event.best_of // 2 + 1, match.match.is_knockout
    red, blue = match.sides
    found = []
    for side, corner in ((red, "red"), (blue, "blue")):
        for lost in range(needed):
            score = f"wins={needed}&wins={lost}" if side is red else f"wins={lost}&wins={needed}"
            text = outcome_line(side.text, (needed, lost) if event.best_of > 1 else ())
            found.append(OutcomeChoice(score, text, corner))
    if knockout:
        text = gettext("%(count)d drawn bouts: the higher seed goes through") % {"count": DRAWS_TO_SETTLE}
        found.append(OutcomeChoice(f"draws={DRAWS_TO_SETTLE}", text, usual=False))
    elif each_won := needed - 1:
        found.append(
            OutcomeChoice(f"wins={each_won}&wins={each_won}", outcome_line(None, (each_won, each_won)))
        )
    else:
        found.append(OutcomeChoice("wins=0&wins=0&draws=1", outcome_line(None, ())))
    (red_id, blue_id), is_absent = match.match.sides, gettext("%(name)s is absent")
    return [
        *found,
        OutcomeChoice(f"absent={red_id}", is_absent % {"name": red.text}, usual=False),
        OutcomeChoice(f"absent={blue_id}", is_absent % {"name": blue.text}, usual=False),
        OutcomeChoice(f"absent={red_id}&absent={blue_id}", gettext("Both are absent"), usual=False),
    ]
