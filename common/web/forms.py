"""A service's refusal, on the form that asked."""

from django import forms

from common.errors import Refused


def add_refusal(form: forms.BaseForm, error: Refused) -> None:
    """Put the refusal beside the fields that it names, or else above the form."""
    named = {field: messages for field, messages in error.fields.items() if field in form.fields}
    form.add_error(None, forms.ValidationError(named or error.detail))
