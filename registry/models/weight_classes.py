"""Knows the usual weight classes, to suggest and translate them. A profile may give any other."""

from django.utils.translation import gettext, gettext_noop

from games.translation import cached_by_language
from registry.models.search_columns import search_key

WEIGHT_CLASSES = (
    gettext_noop("Strawweight"),
    gettext_noop("Flyweight"),
    gettext_noop("Bantamweight"),
    gettext_noop("Featherweight"),
    gettext_noop("Lightweight"),
    gettext_noop("Welterweight"),
    gettext_noop("Middleweight"),
    gettext_noop("Light heavyweight"),
    gettext_noop("Cruiserweight"),
    gettext_noop("Heavyweight"),
)
"""Forms suggest these."""

_ALSO_KNOWN = (
    gettext_noop("Atomweight"),
    gettext_noop("Pinweight"),
    gettext_noop("Mini flyweight"),
    gettext_noop("Light flyweight"),
    gettext_noop("Super flyweight"),
    gettext_noop("Super bantamweight"),
    gettext_noop("Super featherweight"),
    gettext_noop("Super lightweight"),
    gettext_noop("Super welterweight"),
    gettext_noop("Super middleweight"),
    gettext_noop("Super heavyweight"),
)


def weight_key(weight_class: str) -> str:
    """Return a weight class without case, accents, spaces or hyphens, so that its spellings are equal."""
    return search_key(weight_class).replace(" ", "").replace("-", "")


def shown_weight_class(stored: str) -> str:
    """Return a known weight class in the reader's language, and any other as it was typed."""
    return _translations().get(weight_key(stored), stored)


def stored_weight_class(typed: str) -> str:
    """Return the English for a known class typed in the reader's language, and any other as it is."""
    return _originals().get(weight_key(typed), typed)


@cached_by_language()
def _translations() -> dict[str, str]:
    return {weight_key(name): gettext(name) for name in _translated_names()}


@cached_by_language()
def _originals() -> dict[str, str]:
    return {weight_key(gettext(name)): name for name in _translated_names()}


def _translated_names() -> list[str]:
    return [name for name in (*WEIGHT_CLASSES, *_ALSO_KNOWN) if gettext(name) != name]
