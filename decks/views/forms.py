"""The forms for typing or uploading a deck list, and for starting a lab run."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from common.web.edit_forms import EditForm
from decks.lab.runs import MOST_BOUTS, USUAL_BOUTS
from decks.models import NAME_LENGTH, Deck
from decks.services.queries import deck_text
from games.trading.enums import RuleSet
from tabular import ENCODINGS

_SIZES = (USUAL_BOUTS // 4, USUAL_BOUTS, MOST_BOUTS)


class DeckTextForm(EditForm, forms.Form):
    """A deck as a list, typed or uploaded. With no deck, it makes a new one."""

    name = forms.CharField(label=_("Name"), max_length=NAME_LENGTH, required=False)
    text = forms.CharField(
        label=_("Deck list"),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 10, "spellcheck": "false", "placeholder": "3 Jab\n2 Pad Work"}),
    )
    file = forms.FileField(label=_("Or a text file"), required=False, allow_empty_file=True)
    encoding = forms.ChoiceField(
        label=_("The file's encoding"), choices=[("", _("Work it out")), *ENCODINGS], required=False
    )
    skip_unread = forms.BooleanField(required=False, widget=forms.HiddenInput)

    def __init__(self, data: QueryDict | None = None, *, deck: Deck | None) -> None:
        stored = {"name": deck.name, "text": deck_text(deck, titled=False)} if deck else {}
        super().__init__(data, initial=stored)

    def conflict_message(self, field: forms.BoundField) -> str:
        if field.name != "text":
            return super().conflict_message(field)
        return gettext(
            "The cards were changed elsewhere while this page was open. Save again to replace them "
            "with your list; the deck's history keeps both."
        )


class LabForm(forms.Form):
    opponent = forms.TypedChoiceField(label=_("Against"), coerce=int, required=False, empty_value=None)
    rule_sets = forms.TypedMultipleChoiceField(
        label=_("Rule sets"),
        choices=RuleSet.choices(),
        coerce=RuleSet,
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    bouts = forms.TypedChoiceField(
        label=_("Bouts"),
        choices=[(size, f"{size:,}") for size in _SIZES],
        coerce=int,
        required=False,
        initial=USUAL_BOUTS,
    )

    def __init__(self, *args: Any, opponents: list[tuple[int, str]], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        field = self.fields["opponent"]
        assert isinstance(field, forms.TypedChoiceField)
        field.choices = [("", _("The starter decks")), *opponents]

    def clean_bouts(self) -> int:
        return self.cleaned_data["bouts"] or USUAL_BOUTS
