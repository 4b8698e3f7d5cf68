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
    stream = OpenApiResponse(data, "Server-sent events.")
    responses: dict[Any, OpenApiResponse] = {(200, "text/event-stream"): stream}
    if ends:
        responses[204] = OpenApiResponse(description="The caller has had the last message.")
    return extend_schema(parameters=[*_RESUMING, *parameters], responses=responses, filters=False)


def describe_messages(result: dict[str, Any], **kwargs: Any) -> dict[str, Any]:
    """Make each stream's schema that of a whole message, as tools read it, as a post-processing hook.

    OpenAPI 3.0 cannot give the shape of JSON inside a string, so an extension does.
    """
    for path in result["paths"].values():
        content = path.get("get", {}).get("responses", {}).get("200", {}).get("content", {})
        if stream := content.get("text/event-stream"):
            name = stream["schema"]["$ref"].rpartition("/")[2]
            data = {"description": f"A `{name}`, as a line of JSON.", "x-content-schema": stream["schema"]}
            fields = {"id": {"description": "The version."}, "event": {}, "data": data}
            properties = {field: {"type": "string"} | about for field, about in fields.items()}
            stream["schema"] = {"type": "object", "properties": properties}
    return result
