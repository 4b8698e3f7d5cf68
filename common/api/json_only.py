"""Makes the API read and write JSON, and refuse JSON that is too large or cannot be stored."""

import re
from collections.abc import Iterable, Mapping
from typing import IO, Any

from rest_framework.exceptions import ParseError, ValidationError
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.parsers import JSONParser
from rest_framework.renderers import BaseRenderer, JSONRenderer
from rest_framework.request import Request

# JSON can hold these characters, which one database or the other cannot store.
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


class JsonParser(JSONParser):
    """Parses JSON up to a size limit, and refuses text that a database cannot store."""

    max_bytes = 1_000_000

    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> Any:
        if parser_context and int(parser_context["request"].META.get("CONTENT_LENGTH") or 0) > self.max_bytes:
            raise ParseError(f"The request is over the limit of {self.max_bytes // 1_000_000} MB.")
        try:
            data = super().parse(stream, media_type, parser_context)
            _check_text(data, [])
        except RecursionError:
            raise ParseError("The JSON is nested too deeply.") from None
        return data


def _check_text(value: object, path: list[object]) -> None:
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            _check_text(key, path)
            path.append(key)
            _check_text(item, path)
            path.pop()
    elif isinstance(value, str) and (found := _UNSTORABLE.search(value)):
        message = f"Text cannot hold the character U+{ord(found[0]):04X}."
        raise ValidationError({".".join(map(str, path)) or "non_field_errors": [message]})


class AlwaysJson(DefaultContentNegotiation):
    """Replies in JSON whatever a client says that it accepts. A download's address decides its format."""

    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        return JSONRenderer(), JSONRenderer.media_type
