"""Describes the API's streams in its OpenAPI schema."""

from collections.abc import Callable
from typing import Any, TypeVar

from drf_spectacular.utils import OpenApiParameter, OpenApiResponse, extend_schema
from rest_framework.serializers import Serializer

V = TypeVar("V", bound=Callable[..., Any])

_RESUMING = [
    OpenApiParameter("Last-Event-ID", str, "header", description="The id of the last message received."),
    OpenApiParameter("version", int, description="The same, for a client that cannot send the header."),
]


def stream_schema(data: type[Serializer[Any]], *parameters: Any, ends: bool = False) -> Callable[[V], V]:
    """Describe a view as a stream whose messages hold this data, and which may have a last one."""
    stream = OpenApiResponse(data, "Server-sent events. The `data` of each is a line of JSON like this.")
    responses: dict[Any, OpenApiResponse] = {(200, "text/event-stream"): stream}
    if ends:
        responses[204] = OpenApiResponse(description="The caller has had the last message.")
    return extend_schema(parameters=[*_RESUMING, *parameters], responses=responses, filters=False)
