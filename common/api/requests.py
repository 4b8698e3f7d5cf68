"""Reads and validates API requests, and gives every error the same shape."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from django.http import Http404
from django.utils.translation import ngettext
from rest_framework.exceptions import ErrorDetail, NotAuthenticated, ValidationError
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer
from rest_framework.views import exception_handler

from common.errors import NotFound, NotLoggedIn, Refused

MOST_ERRORS = 50
_LONGEST_MESSAGE = 600


def validated(form: type[Serializer[Any]], data: object, *, partial: bool = False) -> dict[str, Any]:
    """Return the data as the serializer cleans it, or raise a refusal that names each field at fault."""
    serializer = form(data=data, partial=partial)
    if not serializer.is_valid():
        raise _as_refusal(ValidationError(serializer.errors))
    return dict(serializer.validated_data)


def known_body(form: type[Serializer[Any]], request: Request) -> dict[str, Any]:
    """Return the body as sent. A field that the serializer lacks is refused, since it may be misspelt."""
    data: object = request.data
    if not isinstance(data, dict):
        raise Refused("Send a JSON object.", code="invalid")
    known = {name for name, field in form().fields.items() if not field.read_only}
    if unknown := sorted(data.keys() - known):
        advice = f"Choose from {', '.join(sorted(known))}." if known else "This takes none."
        raise _as_refusal(ValidationError({unknown[0]: [f"There is no such field to set. {advice}"]}))
    return data


def read_body(form: type[Serializer[Any]], request: Request, *, partial: bool = False) -> dict[str, Any]:
    """Return the request's body, validated by the serializer."""
    return validated(form, known_body(form, request), partial=partial)


def read_query(form: type[Serializer[Any]], request: Request) -> dict[str, Any]:
    """Return the request's query parameters, validated by the serializer."""
    # As a plain dict, or DRF would take a missing boolean for an unticked box.
    return validated(form, {name: value for name, value in request.query_params.items() if value})


def handle_exception(error: Exception, context: dict[str, Any]) -> Response | None:
    """Turn any error that an API view raises into a reply with `code`, `detail` and `fields`."""
    if isinstance(error, NotLoggedIn | NotAuthenticated):
        refusal = NotLoggedIn("This needs an account. Send `Authorization: Token …`.")
        return Response(refusal.body(), status=401, headers={"WWW-Authenticate": "Token"})
    if isinstance(error, Http404):
        error = NotFound("There is no such thing, or it is not yours to see.")
    elif isinstance(error, ValidationError):
        error = _as_refusal(error)
    if isinstance(error, Refused):
        return Response(error.body(), status=error.status, headers=error.headers)
    response = exception_handler(error, context)
    if response is not None:
        detail: ErrorDetail = response.data["detail"]
        response.data = Refused(str(detail), code=detail.code).body()
    return response


def _as_refusal(error: ValidationError) -> Refused:
    """Return a refusal that lists the first errors, and counts the rest."""
    fields: dict[str, list[str]] = {}
    sentences = []
    messages = _messages(error.detail, ())
    for path, whole in islice(messages, MOST_ERRORS):
        message = _shortened(whole)
        if field := _shortened(".".join(step for step in path if step != "non_field_errors")):
            fields.setdefault(field, []).append(message)
        sentences.append(f"{field}: {message}" if field else message)
    if more := sum(1 for _ in messages):
        rest = ngettext("There is %(count)d more error.", "There are %(count)d more errors.", more)
        sentences.append(rest % {"count": more})
    return Refused(" ".join(sentences), code="invalid", fields=fields)


def _shortened(text: str) -> str:
    """Return the text without its middle if it is long, as it is when it quotes a long value."""
    half = _LONGEST_MESSAGE // 2
    return text if len(text) <= _LONGEST_MESSAGE else f"{text[:half]}…{text[-half:]}"


def _messages(detail: object, path: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], str]]:
    if isinstance(detail, dict):
        for key, value in detail.items():
            yield from _messages(value, (*path, str(key)))
    elif isinstance(detail, list):
        for index, value in enumerate(detail):
            yield from _messages(value, path if isinstance(value, str) else (*path, str(index)))
    else:
        yield path, str(detail)
