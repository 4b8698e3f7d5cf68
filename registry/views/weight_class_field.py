"""The form field for a weight class, which suggests the usual ones in the reader's language."""

from typing import Any

from django import forms
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from registry.models.weight_classes import WEIGHT_CLASSES, shown_weight_class, stored_weight_class


class _SuggestingInput(forms.TextInput):
    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        box = super().render(name, value, {**(attrs or {}), "list": "weight-classes"}, renderer)
        names = ([shown_weight_class(each)] for each in WEIGHT_CLASSES)
        options = format_html_join("", '<option value="{}"></option>', names)
        return format_html('{}<datalist id="weight-classes">{}</datalist>', box, options)


class WeightClassField(forms.CharField):
    """Takes any text. A known class is read in the reader's language and kept in English."""

    widget = _SuggestingInput

    def prepare_value(self, value: Any) -> Any:
        return value and shown_weight_class(value)

    def to_python(self, value: Any) -> str:
        return stored_weight_class(super().to_python(value) or "")
