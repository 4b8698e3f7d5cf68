"""Template filters that put bouts, belts and deadlines into words."""

from collections.abc import Iterable
from datetime import datetime

from django import template
from django.utils import timezone
from django.utils.translation import gettext_noop

from bouts import presenters
from bouts.games.hosted import ADAPTERS
from bouts.models import Bout, Reign
from bouts.rankings.belts import belt_name
from bouts.rankings.stakes import Stakes
from bouts.services.access import Viewpoint
from games.trading.enums import Zone
from games.translation import Translated, bot_label

register = template.Library()
register.filter(presenters.billing)
register.filter(presenters.ending_name)
register.filter(presenters.clock_name)
register.filter(presenters.result_line)
register.filter(bot_label)

_WORDS = Translated(
    {
        "red": gettext_noop("red"),
        "blue": gettext_noop("blue"),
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
    """Return the word for a corner, a position, a part of a choice, a grade of hit or a zone."""
    return _WORDS.get(code) or Zone(code).noun


@register.filter
def game_name(key: str) -> str:
    return ADAPTERS[key].game.name


@register.filter
def terms(bout: Bout) -> list[str]:
    return ADAPTERS[bout.game].describe_terms(bout.terms)


@register.filter
def with_stakes(bouts: Iterable[Bout]) -> list[tuple[Bout, Stakes]]:
    return [(viewpoint.bout, viewpoint.stakes) for viewpoint in Viewpoint.of_each(bouts, None)]


@register.filter
def belt(reign: Reign) -> str:
    return belt_name(reign.game, reign.division)


@register.filter
def seconds_left(deadline: datetime) -> int:
    """Return the seconds until a deadline. The server counts, since a viewer's clock may be wrong."""
    return max(0, round((deadline - timezone.now()).total_seconds()))


@register.filter
def signed(change: float) -> str:
    return f"{change:+.0f}".replace("-", "−")
