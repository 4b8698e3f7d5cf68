"""Translates the games' text into its reader's language, without knowing who the reader is.

Text is English until a host calls `use`. What an engine stores is English whatever the host does.
"""

import gettext as standard
from collections.abc import Callable, Hashable, Iterator, Mapping
from contextvars import ContextVar
from functools import lru_cache, wraps
from typing import Any, ParamSpec, Protocol, TypeVar

P = ParamSpec("P")
R = TypeVar("R")


class Translator(Protocol):
    """What a host translates with. The module `django.utils.translation` is one."""

    def get_language(self) -> str | None: ...
    def gettext(self, message: str, /) -> str: ...
    def ngettext(self, singular: str, plural: str, count: int, /) -> str: ...
    def pgettext(self, context: str, message: str, /) -> str: ...
    def pgettext_lazy(self, context: str, message: str, /) -> Any: ...


class _English(standard.NullTranslations):
    def get_language(self) -> None:
        return None

    def pgettext_lazy(self, context: str, message: str) -> str:
        return message


_ENGLISH: Translator = _English()
_host_translator = _ENGLISH
_is_english = ContextVar("is_english", default=False)


def use(translator: Translator) -> None:
    """Have this process translate the games' text with a host's functions, from now on."""
    global _host_translator
    _host_translator = translator


def _translator() -> Translator:
    return _ENGLISH if _is_english.get() else _host_translator


def get_language() -> str | None:
    """Return the code of the reader's language, which belongs in the key of any cache of text."""
    return _translator().get_language()


def gettext(message: str) -> str:
    return _translator().gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _translator().ngettext(singular, plural, count)


def pgettext(context: str, message: str) -> str:
    return _translator().pgettext(context, message)


def pgettext_lazy(context: str, message: str) -> Any:
    """Return a message that is translated each time that it is shown."""
    return _host_translator.pgettext_lazy(context, message)


def gettext_noop(message: str) -> str:
    """Mark a message for the catalogue, and leave it to be translated where it is shown."""
    return message


def card_name(english: str) -> str:
    """Translate the name of a card from a data file. Setups, events and deck lists hold the English."""
    return pgettext("card name", english)


def bot_label(bot: str) -> str:
    """Return what to call the bot with this key, such as "Novice"."""
    return pgettext("bot", bot.capitalize())


def in_english(function: Callable[P, R]) -> Callable[P, R]:
    """Return a function that words things as this one does, but always in English, for stored text."""

    @wraps(function)
    def untranslated(*args: P.args, **kwargs: P.kwargs) -> R:
        before = _is_english.set(True)
        try:
            return function(*args, **kwargs)
        finally:
            _is_english.reset(before)

    return untranslated


def cached_by_language(most: int | None = None) -> Callable[[Callable[P, R]], Callable[P, R]]:
    """Return a decorator like `lru_cache`, which keeps each language's results apart."""

    def decorate(function: Callable[P, R]) -> Callable[P, R]:
        @lru_cache(most)
        def kept(language: str | None, /, *args: Any, **kwargs: Any) -> R:
            return function(*args, **kwargs)

        @wraps(function)
        def look_up(*args: Any, **kwargs: Any) -> R:
            return kept(get_language(), *args, **kwargs)

        vars(look_up)["cache_clear"] = kept.cache_clear
        return look_up

    return decorate


K = TypeVar("K", bound=Hashable)


class Translated(Mapping[K, str]):
    """A table of messages that are marked with `gettext_noop`, each translated as it is looked up."""

    def __init__(self, english: Mapping[K, str]) -> None:
        self.english = english

    def __getitem__(self, key: K) -> str:
        return gettext(self.english[key])

    def __contains__(self, key: object) -> bool:
        return key in self.english

    def __iter__(self) -> Iterator[K]:
        return iter(self.english)

    def __len__(self) -> int:
        return len(self.english)
