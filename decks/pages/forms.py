from typing import Any

from django import forms

from decks.lab.runs import MOST_BOUTS, USUAL_BOUTS
from games.trading.deck_lines import MAX_BYTES
from games.trading.words import RuleSet

_SIZES = (USUAL_BOUTS // 4, USUAL_BOUTS, MOST_BOUTS)


class ImportForm(forms.Form):
    text = forms.CharField(
        label="Deck list",
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 10, "spellcheck": "false", "placeholder": "3 Jab\n2 Pad Work"}),
    )
    file = forms.FileField(label="Or a text file", required=False, allow_empty_file=True)
    skip_unread = forms.BooleanField(required=False, widget=forms.HiddenInput)
    version = forms.IntegerField(required=False, widget=forms.HiddenInput)

    def deck_list(self) -> bytes | str:
        """One byte over the limit is enough to have a file refused."""
        file = self.cleaned_data["file"]
        return bytes(file.read(MAX_BYTES + 1)) if file else str(self.cleaned_data["text"])


class LabForm(forms.Form):
    opponent = forms.TypedChoiceField(label="Against", coerce=int, required=False, empty_value=None)
    rule_sets = forms.TypedMultipleChoiceField(
        choices=RuleSet.choices(), coerce=RuleSet, required=False, widget=forms.CheckboxSelectMultiple
    )
    bouts = forms.TypedChoiceField(
        choices=[(size, f"{size:,}") for size in _SIZES],
        coerce=int,
        required=False,
        initial=USUAL_BOUTS,
    )

    def __init__(self, *args: Any, opponents: list[tuple[int, str]], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        field = self.fields["opponent"]
        assert isinstance(field, forms.TypedChoiceField)
        field.choices = [("", "The starter decks"), *opponents]

    def clean_bouts(self) -> int:
        return self.cleaned_data["bouts"] or USUAL_BOUTS
