"""Serializer fields and filters that several apps' routes use."""

from typing import Any, NoReturn

import django_filters
from django import forms
from django.core.validators import MaxLengthValidator
from django.utils.translation import gettext_lazy as _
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


class ListField(serializers.ListField):
    """A list in a request, which is measured before its items are validated. DRF's own measures it after."""

    def __init__(self, *, max_length: int, **options: Any) -> None:
        super().__init__(max_length=max_length, **options)
        self.most = max_length

    def run_child_validation(self, data: Any) -> Any:
        if len(data) > self.most:
            self.refuse_length()
        return super().run_child_validation(data)

    def refuse_length(self) -> NoReturn:
        self.fail("max_length", max_length=self.most)


class DictField(serializers.DictField):
    """An object in a request, whose keys are counted before its values are validated."""

    def __init__(self, *, max_length: int, **options: Any) -> None:
        super().__init__(**options)
        self.measure = MaxLengthValidator(max_length, _("Give no more than %(limit_value)d of these."))
        # The schema reads the limit from here.
        self.validators.append(self.measure)

    def run_child_validation(self, data: Any) -> Any:
        self.measure(data)
        return super().run_child_validation(data)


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
