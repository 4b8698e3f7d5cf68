"""Translates the games' text into the language of whoever is reading it.

The games know nothing of the site, so their text is English until the site hands over its own translator.
"""

from gettext import NullTranslations
from typing import Protocol


class Translator(Protocol):
    """The standard library's gettext functions, and the code of the language that they now give."""

    def gettext(self, message: str, /) -> str: ...
    def ngettext(self, singular: str, plural: str, count: int, /) -> str: ...
    def pgettext(self, context: str, message: str, /) -> str: ...
    def npgettext(self, context: str, singular: str, plural: str, count: int, /) -> str: ...
    def get_language(self) -> str | None: ...


class _Untranslated(NullTranslations):
    def get_language(self) -> None:
        return None


_translator: Translator = _Untranslated()


def use(translator: Translator) -> None:
    """Translate with this from now on."""
    global _translator
    _translator = translator


def get_language() -> str | None:
    """Return the code of the reader's language, which belongs in the key of any cache of text."""
    return _translator.get_language()


def gettext(message: str) -> str:
    return _translator.gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _translator.ngettext(singular, plural, count)


def pgettext(context: str, message: str) -> str:
    return _translator.pgettext(context, message)


def npgettext(context: str, singular: str, plural: str, count: int) -> str:
    return _translator.npgettext(context, singular, plural, count)


def gettext_noop(message: str) -> str:
    """Mark a message for the catalogue, to be translated later when it is shown."""
    return message
