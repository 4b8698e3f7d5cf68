"""How a service says no. Pages, the API and commands each turn these into their own kind of reply."""

from collections.abc import Mapping, Sequence
from typing import TypedDict


class ErrorBody(TypedDict):
    code: str
    detail: str
    fields: dict[str, list[str]]


class Refused(Exception):
    """The request was understood and changed nothing. The message names the cause."""

    status = 400
    code = "refused"

    def __init__(
        self, detail: str, *, code: str | None = None, fields: Mapping[str, Sequence[str]] | None = None
    ) -> None:
        super().__init__(detail)
        self.detail = detail
        self.code = code or self.code
        self.fields = {name: list(messages) for name, messages in (fields or {}).items()}

    def body(self) -> ErrorBody:
        return {"code": self.code, "detail": self.detail, "fields": self.fields}


class Forbidden(Refused):
    status = 403
    code = "permission_denied"


class NotFound(Refused):
    status = 404
    code = "not_found"


class Conflict(Refused):
    """Things have moved on since the caller last looked."""

    status = 409
    code = "conflict"


class TooMany(Refused):
    status = 429
    code = "too_many"
