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
from games.text import signed
from games.translation import Translated, bot_label

register = template.Library()
register.filter(presenters.billing)
register.filter(presenters.ending_name)
register.filter(presenters.clock_name)
register.filter(presenters.result_line)
register.filter(bot_label)
register.filter(signed)

_CORNER_NAMES = Translated({"red": gettext_noop("red"), "blue": gettext_noop("blue")})


@register.filter
def corner_name(corner: str) -> str:
    return _CORNER_NAMES[corner]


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
