"""Shows a service's refusal on a form, and draws every form's labels alike."""

from django import forms
from django.forms import BaseForm, BoundField, Field
from django.forms.renderers import DjangoTemplates

from common.errors import Refused


def add_refusal(form: forms.BaseForm, error: Refused) -> None:
    """Put the refusal beside the fields that it names, or else above the form."""
    named = {field: messages for field, messages in error.fields.items() if field in form.fields}
    form.add_error(None, forms.ValidationError(named or error.detail))


class FieldWithoutColon(BoundField):
    """Draws its label with no colon, since labels stand above their fields."""

    def __init__(self, form: BaseForm, field: Field, name: str) -> None:
        field.label_suffix = ""
        super().__init__(form, field, name)


class Renderer(DjangoTemplates):
    bound_field_class = FieldWithoutColon
