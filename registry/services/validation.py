"""Validates what people type, and turns each problem into a `Refused`."""

from django.core.exceptions import NON_FIELD_ERRORS, ValidationError
from django.db import models
from django.utils.translation import gettext as _

from common.errors import Refused


def validate(row: models.Model) -> None:
    """Check and tidy what a person typed, without a query. Services check the relations themselves."""
    try:
        row.clean_fields(exclude=[f.name for f in row._meta.fields if f.is_relation or not f.editable])
        row.clean()
    except ValidationError as error:
        found = error.message_dict if hasattr(error, "error_dict") else {NON_FIELD_ERRORS: error.messages}
        fields = {name: messages for name, messages in found.items() if name != NON_FIELD_ERRORS}
        sentences = [f"{name}: {' '.join(messages)}" for name, messages in fields.items()]
        detail = " ".join([*found.get(NON_FIELD_ERRORS, []), *sentences])
        raise Refused(detail, code="invalid", fields=fields) from None


def required_text(field: str, text: str, message: str, limit: int = 2000) -> str:
    """Return the text stripped, or refuse it: with `message` if it is empty, or if it cannot be stored."""
    if not text.strip():
        raise Refused.about(field, message)
    if "\0" in text:
        raise Refused.about(field, _("Text cannot hold the character U+0000."))
    if len(text) > limit:
        raise Refused.about(field, _("Keep it to %(most)s characters.") % {"most": f"{limit:,}"})
    return text.strip()
