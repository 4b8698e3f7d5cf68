"""Translating text that was stored in English, by finding the message that it was made from."""

import re
from functools import cached_property
from typing import TYPE_CHECKING

from django.utils import translation

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

_PLACEHOLDER = re.compile(r"%\\\((\w+)\\\)s")


class StoredText:
    """A function that puts any of these messages, filled in, into the active language.

    What fills a placeholder is treated likewise, and text that fits no message is left as it is.
    """

    def __init__(self, *messages: "StrOrPromise") -> None:
        self._messages = messages

    @cached_property
    def _patterns(self) -> list[re.Pattern[str]]:
        with translation.override(None):
            return [
                re.compile(_PLACEHOLDER.sub(r"(?P<\1>.+)", re.escape(str(each)))) for each in self._messages
            ]

    def __call__(self, stored: str) -> str:
        for pattern, message in zip(self._patterns, self._messages, strict=True):
            if found := pattern.fullmatch(stored):
                return str(message) % {name: self(part) for name, part in found.groupdict().items()}
        return stored
