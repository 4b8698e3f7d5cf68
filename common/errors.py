"""How a service says no. Pages, the API and commands each turn these into their own kind of reply."""

from collections.abc import Mapping, Sequence
from typing import Self, TypedDict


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

    @classmethod
    def about(cls, field: str, detail: str, code: str = "invalid") -> Self:
        """A refusal that is all about one field."""
        return cls(detail, code=code, fields={field: [detail]})

    def body(self) -> ErrorBody:
        return {"code": self.code, "detail": self.detail, "fields": self.fields}

    @property
    def headers(self) -> dict[str, str]:
        return {}


class Forbidden(Refused):
    status = 403
    code = "permission_denied"


class NotLoggedIn(Forbidden):
    """The API answers this with 401."""

    code = "not_authenticated"


class NotFound(Refused):
    status = 404
    code = "not_found"


class Conflict(Refused):
    """It cannot be done as things stand, which may have moved on since the caller last looked."""

    status = 409
    code = "conflict"


class TooMany(Refused):
    """A limit that waiting lifts. One that the caller must do something about is a conflict."""

    status = 429
    code = "too_many"

    def __init__(self, detail: str, *, retry_after: int, code: str | None = None) -> None:
        super().__init__(detail, code=code)
        self.retry_after = retry_after

    @property
    def headers(self) -> dict[str, str]:
        return {"Retry-After": str(self.retry_after)}
