"""HTML forms drawn from the API's own, so that the two cannot drift apart."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.http import QueryDict
from django.utils import timezone
from rest_framework import serializers
from rest_framework.serializers import Serializer

_BLANKS = {"automatic": "Only when online", "tiebreaks": "As usual"}
_LIST_LENGTH = 3


@dataclass(frozen=True)
class Control:
    name: str
    label: str
    help: str
    kind: str
    values: list[str]
    options: list[tuple[str, str]]
    field: Any
    errors: list[str]
    fixed: bool

    @property
    def value(self) -> str:
        return self.values[0]


def read_form(form: type[Serializer[Any]], posted: QueryDict) -> dict[str, Any]:
    """What a browser posted, as the JSON that means the same. An empty box is null, or is left out."""
    data: dict[str, Any] = {}
    for name, field in form().fields.items():
        if name not in posted:
            continue
        if isinstance(field, serializers.ListField):
            data[name] = [value for value in posted.getlist(name) if value]
        elif posted[name] or field.required or getattr(field, "allow_blank", False):
            data[name] = posted[name]
        elif field.allow_null:
            data[name] = None
    return data


def controls(
    form: type[Serializer[Any]],
    values: Mapping[str, Any],
    errors: Mapping[str, list[str]],
    changeable: frozenset[str] | None = None,
) -> dict[str, Control]:
    found = {}
    for name, field in form().fields.items():
        value = values.get(name, None if field.default is serializers.empty else field.default)
        kind, options = _kind(field)
        texts = [_text(value)]
        if isinstance(field, serializers.ListField):
            texts = list(map(_text, value or []))
            texts += [""] * (_LIST_LENGTH - len(texts))
        if options and (field.allow_null or "" in texts):
            options.insert(0, ("", _BLANKS.get(name, "None" if field.allow_null else "Any")))
        fixed = changeable is not None and name not in changeable
        label, help = str(field.label), str(field.help_text or "")
        found[name] = Control(name, label, help, kind, texts, options, field, errors.get(name, []), fixed)
    return found


def _kind(field: Any) -> tuple[str, list[tuple[str, str]]]:
    field = getattr(field, "child", field)
    if isinstance(field, serializers.ChoiceField):
        return "select", [(str(key), str(label)) for key, label in field.choices.items()]
    if isinstance(field, serializers.BooleanField):
        return ("select", [("true", "Yes"), ("false", "No")]) if field.allow_null else ("checkbox", [])
    if isinstance(field, serializers.IntegerField):
        return "number", []
    if isinstance(field, serializers.DateTimeField):
        return "datetime-local", []
    return "textarea" if field.style.get("base_template") == "textarea.html" else "text", []


def _text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, datetime):
        return timezone.localtime(value).strftime("%Y-%m-%dT%H:%M")
    return "" if value is None else str(value)
