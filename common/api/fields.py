"""Serializer fields and filters that several apps' routes use."""

from typing import Any

import django_filters
from django import forms
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from common.web.links import public_url

ID = r"[0-9]{1,18}"
MOST_ID = 10**18 - 1


def id_field(**options: Any) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=1, max_value=MOST_ID, **options)


def search_field(help_text: str) -> serializers.CharField:
    return serializers.CharField(default="", allow_blank=True, max_length=120, help_text=help_text)


@extend_schema_field(OpenApiTypes.INT)
class IdFilter(django_filters.Filter):  # type: ignore[misc]
    field_class = forms.IntegerField

    def __init__(self, **options: Any) -> None:
        super().__init__(min_value=1, max_value=MOST_ID, **options)


class NullableChoiceField(serializers.ChoiceField):
    """A choice that the API gives as null where the database stores an empty string."""

    def __init__(self, choices: Any, **kwargs: Any) -> None:
        super().__init__(choices, **{"allow_null": True, **kwargs})

    def validate_empty_values(self, data: Any) -> tuple[bool, Any]:
        return (True, "") if data is None else super().validate_empty_values(data)

    def to_representation(self, value: str) -> Any:
        return value or None


@extend_schema_field(OpenApiTypes.URI)
class PageField(serializers.Field[str, str, str | None, Any]):
    """Gives the path of a page on this site as a whole address."""

    def __init__(self, source: str = "get_absolute_url", **options: Any) -> None:
        super().__init__(source=source, read_only=True, **options)

    def to_representation(self, path: str) -> str | None:
        return public_url(path) if path else None
