"""The template filter that puts the trading game's codes into words."""

from django import template
from django.utils.translation import gettext_noop

from games.trading.enums import Zone
from games.translation import Translated

register = template.Library()

_WORDS = Translated(
    {
        "standing": gettext_noop("standing"),
        "clinch": gettext_noop("clinch"),
        "ground": gettext_noop("ground"),
        "attack": gettext_noop("attack"),
        "defence": gettext_noop("defence"),
        "training": gettext_noop("training"),
        "clean": gettext_noop("clean"),
        "partial": gettext_noop("partial"),
        "miss": gettext_noop("miss"),
    }
)


@register.filter
def in_words(code: str) -> str:
    """Return the word for a position, a part of a choice, a grade of hit or a zone."""
    return _WORDS.get(code) or Zone(code).noun
