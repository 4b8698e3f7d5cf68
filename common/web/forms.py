"""What every form shares: showing a service's refusal, taking rows and dates, and drawing labels."""

import re
from collections.abc import Mapping
from typing import Any, TypeVar

from django import forms
from django.db.models import Model
from django.forms import BaseForm, BoundField, Field
from django.forms.renderers import DjangoTemplates

from common.api.fields import ID
from common.dates import with_gregorian_year
from common.errors import Refused

M = TypeVar("M", bound=Model)


def add_refusal(form: forms.BaseForm, error: Refused) -> None:
    """Put the refusal beside the fields that it names, or else above the form."""
    named = {field: messages for field, messages in error.fields.items() if field in form.fields}
    form.add_error(None, forms.ValidationError(named or error.detail))


class TickedRowsField(forms.ModelMultipleChoiceField[M]):
    """Takes several rows by id. Django's own field lets an id that overflows fail the query on SQLite."""

    def clean(self, value: Any) -> Any:
        if any(not re.fullmatch(ID, str(pk)) for pk in value or ()):
            raise forms.ValidationError(self.error_messages["invalid_list"], code="invalid_list")
        return super().clean(value)


class DayInput(forms.DateInput):
    """The browser's own input for a date. A Thai reader may type the year as the pages show it."""

    input_type = "date"

    def __init__(self) -> None:
        super().__init__(format="%Y-%m-%d")

    def value_from_datadict(self, data: Mapping[str, Any], files: Any, name: str) -> str | None:
        typed = data.get(name)
        return typed and with_gregorian_year(typed)


class FieldWithoutColon(BoundField):
    """Draws its label with no colon, since labels stand above their fields."""

    def __init__(self, form: BaseForm, field: Field, name: str) -> None:
        field.label_suffix = ""
        super().__init__(form, field, name)


class Renderer(DjangoTemplates):
    bound_field_class = FieldWithoutColon
