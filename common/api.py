"""The API's one error shape."""

from collections.abc import Iterator
from typing import Any

from django.http import Http404
from rest_framework.exceptions import ErrorDetail, ValidationError
from rest_framework.response import Response
from rest_framework.serializers import Serializer
from rest_framework.views import exception_handler

from common.errors import NotFound, Refused


def validated(form: type[Serializer[Any]], data: object) -> dict[str, Any]:
    """The form's values, or a refusal that names each field at fault."""
    serializer = form(data=data)
    if not serializer.is_valid():
        raise _as_refusal(ValidationError(serializer.errors))
    return dict(serializer.validated_data)


def refuse_unknown_fields(form: type[Serializer[Any]], data: object) -> None:
    """Where every field is optional, a misspelt one would otherwise ask for something else without a word."""
    known = sorted(form().fields)
    if isinstance(data, dict) and (unknown := sorted(data.keys() - known)):
        message = f"There is no such field. Choose from {', '.join(known)}."
        raise _as_refusal(ValidationError({unknown[0]: [message]}))


def handle_exception(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, Http404):
        error = NotFound("There is no such thing, or it is not yours to see.")
    elif isinstance(error, ValidationError):
        error = _as_refusal(error)
    if isinstance(error, Refused):
        return Response(error.body(), status=error.status)
    response = exception_handler(error, context)
    if response is not None:
        detail: ErrorDetail = response.data["detail"]
        response.data = Refused(str(detail), code=detail.code).body()
    return response


def _as_refusal(error: ValidationError) -> Refused:
    fields: dict[str, list[str]] = {}
    sentences = []
    for path, message in _messages(error.detail, ()):
        if field := ".".join(step for step in path if step != "non_field_errors"):
            fields.setdefault(field, []).append(message)
        sentences.append(f"{field}: {message}" if field else message)
    return Refused(" ".join(sentences), code="invalid", fields=fields)


def _messages(detail: object, path: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], str]]:
    if isinstance(detail, dict):
        for key, value in detail.items():
            yield from _messages(value, (*path, str(key)))
    elif isinstance(detail, list):
        for index, value in enumerate(detail):
            yield from _messages(value, path if isinstance(value, str) else (*path, str(index)))
    else:
        yield path, str(detail)
