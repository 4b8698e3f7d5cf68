"""Gives every operation in the OpenAPI schema its id, its summary and the refusals that it may answer."""

import re
from typing import Any

from drf_spectacular.openapi import AutoSchema

from common.api.fields import ID

_VERBS = {"GET": "retrieve", "PUT": "replace", "PATCH": "update", "DELETE": "delete"}
_OTHER_REPLIES = {
    301: ("Merged", "It was merged into another, which `Location` names."),
    400: ("Invalid", "The request is malformed, or against the rules. `fields` names what is at fault."),
    401: ("NotAuthenticated", "It needs a token, or the one sent is not valid."),
    403: ("Forbidden", "The caller may not do this."),
    404: ("NotFound", "Something that it names does not exist, or is not the caller's to see."),
    409: ("Conflict", "It cannot be done as things stand."),
    410: ("Retired", "The person has withdrawn their consent."),
    415: ("UnsupportedType", "The body has a content type that this route does not read."),
    429: ("TooMany", "A rate limit was reached."),
    503: ("MailFailed", "The mail server did not take the message."),
}
_ERROR = {
    "type": "object",
    "description": "A refusal. The request changed nothing.",
    "properties": {
        "code": {"type": "string", "description": "Stable, for programs."},
        "detail": {"type": "string", "description": "For people."},
        "fields": {
            "type": "object",
            "description": "What is wrong, by field.",
            "additionalProperties": {"type": "array", "items": {"type": "string"}},
        },
    },
    "required": ["code", "detail", "fields"],
    "example": {"code": "the_cause", "detail": "What went wrong, in a sentence.", "fields": {}},
}


class Schema(AutoSchema):
    """Describes one operation.

    A view's `also_answers` lists the statuses that cannot be worked out from its method and parameters.
    """

    def get_operation(self, *args: Any, **kwargs: Any) -> Any:
        operation = super().get_operation(*args, **kwargs)
        if operation:
            first, *rest = re.split(r"(?<=\.)\s+", operation.pop("description", ""), maxsplit=1)
            operation["summary"] = " ".join(first.removesuffix(".").replace("`", "").split())
            if rest:
                operation["description"] = rest[0]
            for parameter in operation.get("parameters", ()):
                if parameter["schema"].get("pattern") == f"^{ID}$":
                    parameter["schema"] = {"type": "integer"}
            for status in sorted(self._other_statuses(operation)):
                reply = {"$ref": f"#/components/responses/{_OTHER_REPLIES[status][0]}"}
                operation["responses"][str(status)] = reply
        return operation

    def get_operation_id(self) -> str:
        words = [word for part in self._tokenize_path() for word in part.split("-")]
        if self.method == "GET" and self._is_list_view():
            words.append("list")
        elif self.method != "POST":
            words.append(_VERBS[self.method])
        elif getattr(self.view, "action", "") == "create" or len(words) == 1:
            words.append("create")
        return words[0] + "".join(word.title() for word in words[1:])

    def _other_statuses(self, operation: dict[str, Any]) -> set[int]:
        writes, has_id = self.method != "GET", "{" in self.path
        statuses = {400, 401, 403, 429}
        if writes or operation.get("parameters"):
            statuses.add(404)
        if writes:
            statuses.add(409)
        if "requestBody" in operation:
            statuses.add(415)
        # The others are about the thing that an id names.
        return statuses.union(
            status for status in getattr(self.view, "also_answers", ()) if has_id or status >= 500
        )


def add_refusals(result: dict[str, Any], **kwargs: Any) -> dict[str, Any]:
    """Add the error replies to which operations refer, as a post-processing hook."""
    body = {"content": {"application/json": {"schema": {"$ref": "#/components/schemas/Error"}}}}
    replies: dict[str, dict[str, Any]] = {
        name: {"description": description, **(body if status >= 400 else {})}
        for status, (name, description) in _OTHER_REPLIES.items()
    }
    wait = {"description": "The seconds to wait.", "required": True, "schema": {"type": "integer"}}
    replies["TooMany"]["headers"] = {"Retry-After": wait}
    result["components"]["schemas"]["Error"] = _ERROR
    result["components"]["responses"] = replies
    return result


def close_bodies(result: dict[str, Any], **kwargs: Any) -> dict[str, Any]:
    """Say that each request body refuses unknown fields, as a post-processing hook."""
    for operation in _operations(result):
        for body in operation.get("requestBody", {}).get("content", {}).values():
            name = body["schema"]["$ref"].rpartition("/")[2]
            result["components"]["schemas"][name]["additionalProperties"] = False
    return result


def drop_column_limits(result: dict[str, Any], **kwargs: Any) -> dict[str, Any]:
    """Remove each maximum that is only the size of a column, as a post-processing hook.

    Those differ by database, and would make the schema differ too.
    """
    for shape in result["components"]["schemas"].values():
        for field in shape.get("properties", {}).values():
            if field.get("maximum") in (2**15 - 1, 2**31 - 1, 2**63 - 1):
                del field["maximum"]
                field.pop("format", None)
    return result


def drop_blank_defaults(result: dict[str, Any], **kwargs: Any) -> dict[str, Any]:
    """Remove every default of "", as a post-processing hook.

    It stands for a field that was left out. Where it is not among the choices, generators drop the route.
    """
    shapes = result["components"]["schemas"].values()
    fields = [field for shape in shapes for field in shape.get("properties", {}).values()]
    fields += [
        each["schema"] for operation in _operations(result) for each in operation.get("parameters", ())
    ]
    for field in fields:
        if field.get("default") == "":
            del field["default"]
    return result


def offer_files_as_bytes(result: dict[str, Any], **kwargs: Any) -> dict[str, Any]:
    """Describe each reply that is a file as plain bytes too, as a post-processing hook.

    That is the only kind of file that some generators can read.
    """
    file = {"schema": {"type": "string", "format": "binary"}}
    for operation in _operations(result):
        for reply in operation["responses"].values():
            if file in reply.get("content", {}).values():
                reply["content"]["application/octet-stream"] = file
    return result


def _operations(result: dict[str, Any]) -> list[dict[str, Any]]:
    return [operation for operations in result["paths"].values() for operation in operations.values()]
