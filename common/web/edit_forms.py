"""Makes a form that edits something notice what others changed while it was open."""

import hashlib
import json
from contextlib import suppress
from functools import cached_property

from django import forms
from django.db.models import Model
from django.utils.safestring import SafeString
from django.utils.text import normalize_newlines
from django.utils.translation import gettext as _

OPENED_WITH = "opened_with"


class EditForm(forms.BaseForm):
    """A form whose initial values are what is stored, and whose template has `{{ form.opened_with }}`.

    A field that the user left alone takes the value that is stored now, so both people's edits hold. One that
    both changed is an error, which shows the other's value; saving again overrules it.
    """

    def opened_with(self) -> SafeString:
        """Return the hidden input that remembers what each field held when the form was opened."""
        settled = {name: self._stored[name] for name in self.conflicts}
        return forms.HiddenInput().render(OPENED_WITH, json.dumps(self._stored | self._opened | settled))

    @cached_property
    def conflicts(self) -> list[str]:
        """The names of the fields that this user and somebody else changed to different values."""
        return [
            name
            for name, was in self._opened.items()
            if len({was, self._stored[name], self._sent[name]}) == 3
        ]

    def conflict_message(self, field: forms.BoundField) -> str:
        """Return what to say beside a field that somebody else changed too."""
        value = field.initial
        if isinstance(value, bool):
            value = _("Yes") if value else _("No")
        if isinstance(field.field, forms.ModelChoiceField):
            # Its choices may be a whole table.
            value, labels = field.field.to_python(value), {}
        else:
            labels = {str(choice): label for choice, label in getattr(field.field, "choices", ())}
        values = value if isinstance(value, list | tuple) else [] if value in (None, "") else [value]
        if not values:
            return _("This was emptied elsewhere while the form was open. Save again to keep yours.")
        shown = ", ".join(str(labels.get(str(each), each)) for each in values)
        message = _("This was changed to “%(value)s” while the form was open. Save again to keep yours.")
        return message % {"value": shown}

    def full_clean(self) -> None:
        left_alone = [self.fields[name] for name, was in self._opened.items() if self._sent[name] == was]
        # Django cleans a disabled field's initial value instead of what was sent, and calls it unchanged.
        for field in left_alone:
            field.disabled = True
        super().full_clean()
        self.changed_data  # noqa: B018 - It is cached, so it must be worked out before they are enabled again.
        for field in left_alone:
            field.disabled = False
        for name in self.conflicts:
            self.add_error(name, forms.ValidationError(self.conflict_message(self[name]), code="stale"))

    @cached_property
    def _editable(self) -> list[forms.BoundField]:
        return [each for each in self if not (each.field.disabled or isinstance(each.field, forms.FileField))]

    @cached_property
    def _stored(self) -> dict[str, str]:
        return {
            each.name: _digest(each.field, each.field.prepare_value(each.initial)) for each in self._editable
        }

    @cached_property
    def _sent(self) -> dict[str, str]:
        return {each.name: _digest(each.field, each.data) for each in self._editable}

    @cached_property
    def _opened(self) -> dict[str, str]:
        """The digests that came back with the form. A script that sends none has nothing compared."""
        try:
            sent = dict(json.loads(self.data.get(OPENED_WITH, "")))
        except (ValueError, TypeError, RecursionError):
            return {}
        return {name: str(sent[name]) for name in self._stored if name in sent}


def _digest(field: forms.Field, value: object) -> str:
    """Return a short digest that is the same for a stored value and for what a browser sends back for it."""
    with suppress(forms.ValidationError):
        value = field.to_python(value)
    if isinstance(value, Model):
        # Two rows may have one name.
        value = value.pk
    values = (
        sorted(map(str, value)) if isinstance(value, list | tuple) else ["" if value is None else str(value)]
    )
    text = normalize_newlines("\n".join(values)).strip()
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:12]
