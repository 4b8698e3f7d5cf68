"""Adds the error shape to every operation in the OpenAPI schema."""

from typing import Any

from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import OpenApiResponse
from rest_framework import serializers


class ErrorSerializer(serializers.Serializer[Any]):
    def get_fields(self) -> dict[str, serializers.Field[Any, Any, Any, Any]]:
        # Not class attributes, because a serializer has a `fields` of its own.
        return {
            "code": serializers.CharField(help_text="Stable, for programs."),
            "detail": serializers.CharField(help_text="For people."),
            "fields": serializers.DictField(child=serializers.ListField(child=serializers.CharField())),
        }


class Schema(AutoSchema):
    def _get_response_bodies(self, direction: Any = "response") -> Any:
        refusal = OpenApiResponse(
            ErrorSerializer, description="The request was refused, and changed nothing."
        )
        bodies = super()._get_response_bodies(direction)
        bodies.setdefault("4XX", self._get_response_for_code(refusal, "4XX", direction=direction))  # type: ignore[no-untyped-call]
        return bodies
