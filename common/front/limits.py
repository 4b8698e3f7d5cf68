"""How large a request's body may be at each route."""

from collections.abc import Callable
from typing import TypeVar

from django.urls import Resolver404, resolve
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from common.errors import Refused

MEGABYTE = 2**20
# As much as Django takes of a form without files.
USUAL_BYTES = 5 * MEGABYTE // 2
# A file somewhat over its limit reaches the view, which can explain beside the field and keep what was typed.
_LEEWAY_BYTES = 10 * MEGABYTE

View = TypeVar("View", bound=Callable[..., object])


class TooLarge(Refused):
    """The body is over its route's limit."""

    status = 413
    code = "request_too_large"


def takes_files(most_bytes: int) -> Callable[[View], View]:
    """Mark a view, or a method of an API view, as taking an uploaded file of up to this size."""

    def mark(view: View) -> View:
        vars(view)["most_file_bytes"] = most_bytes
        return view

    return mark


def most_file_bytes(view: Callable[..., object], method: str) -> int | None:
    """Return the size of file that a route's view is marked as taking, if it is marked."""
    handler: object = view
    if api_view := getattr(view, "cls", None):
        name = getattr(view, "actions", {}).get(method.lower(), method.lower())
        handler = getattr(api_view, name, None)
    return getattr(handler, "most_file_bytes", None)


def file_limit_at(method: str, path: str) -> int | None:
    """Return the size of file that is taken at this address, or None if it takes no files."""
    try:
        return most_file_bytes(resolve(path).func, method)
    except Resolver404:
        return None


class BodyLimit:
    """The limit on one request's body. Its route is looked up only for a body over the usual limit."""

    def __init__(self, method: str, path: str) -> None:
        self._method, self._path, self._allowed = method, path, USUAL_BYTES

    def check(self, size: int) -> None:
        """Raise `TooLarge` if a body of this size is over the limit."""
        if size <= self._allowed:
            return
        file_bytes = file_limit_at(self._method, self._path)
        if file_bytes:
            self._allowed = file_bytes + _LEEWAY_BYTES
        if size > self._allowed:
            detail = _("That is too large to send here: the limit is {megabytes:g} MB. Nothing was saved.")
            megabytes = round((file_bytes or USUAL_BYTES) / MEGABYTE, 1)
            raise TooLarge(format_lazy(detail, megabytes=megabytes))
