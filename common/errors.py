"""The errors that a service raises to refuse a request.

Pages, the API and commands each turn them into their own kind of reply.
"""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Self, TypedDict

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class ErrorBody(TypedDict):
    code: str
    detail: str
    fields: dict[str, list[str]]


class Refused(Exception):
    """The request was understood and changed nothing. The message names the cause."""

    status = 400
    code = "refused"

    def __init__(
        self,
        detail: "StrOrPromise",
        *,
        code: str | None = None,
        fields: Mapping[str, Sequence[str]] | None = None,
    ) -> None:
        super().__init__(detail)
        self._detail = detail
        self.code = code or self.code
        self.fields = {name: list(messages) for name, messages in (fields or {}).items()}

    @property
    def detail(self) -> str:
        """Return the message. The front's are lazy, since it refuses before the language is known."""
        return str(self._detail)

    @classmethod
    def about(cls, field: str, detail: str, code: str = "invalid") -> Self:
        """Return a refusal whose whole message is about one field."""
        return cls(detail, code=code, fields={field: [detail]})

    def body(self) -> ErrorBody:
        return {"code": self.code, "detail": self.detail, "fields": self.fields}

    @property
    def headers(self) -> dict[str, str]:
        return {}


class Forbidden(Refused):
    """The caller is not allowed to do this."""

    status = 403
    code = "permission_denied"


class NotLoggedIn(Forbidden):
    """The request needs an account. The API answers it with 401."""

    code = "not_authenticated"


class NotFound(Refused):
    """The thing asked for does not exist, or the caller may not know that it does."""

    status = 404
    code = "not_found"


class Conflict(Refused):
    """The request cannot be done as things stand. They may have changed since the caller last looked."""

    status = 409
    code = "conflict"


class TooMany(Refused):
    """A limit was reached that waiting will lift. A limit that needs the caller to act is a `Conflict`."""

    status = 429
    code = "too_many"

    def __init__(self, detail: "StrOrPromise", *, retry_after: int, code: str | None = None) -> None:
        super().__init__(detail, code=code)
        self.retry_after = retry_after

    @property
    def headers(self) -> dict[str, str]:
        return {"Retry-After": str(self.retry_after)}
