"""The serializers that the previews of a roster's spreadsheet and of a show's sheet share."""

from typing import Any

from rest_framework import serializers


class SheetRemarkSerializer(serializers.Serializer[Any]):
    line = serializers.IntegerField(allow_null=True)
    reason = serializers.CharField()


class SheetQuestionSerializer(serializers.Serializer[Any]):
    key = serializers.CharField()
    text = serializers.CharField()
    choices = serializers.DictField(child=serializers.CharField())
    answer = serializers.CharField()
    required = serializers.BooleanField()  # type: ignore[assignment]


class SheetColumnSerializer(serializers.Serializer[Any]):
    key = serializers.CharField()
    heading = serializers.CharField()
    meaning = serializers.CharField()
