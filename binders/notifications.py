"""The kinds of news about a collector's copies."""

from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.news.kinds import Kind, Subjects
from binders.print_runs import notifications as _print_runs  # noqa: F401
from binders.trades import notifications as _trades  # noqa: F401
from games.trading.enums import Tier
from registry.models import Card

_CARDS = Subjects(
    Card.objects.only("name", "type"),
    page=lambda story: reverse("registry:card", args=[story.subject.pk]),
    gone=_("This was about a card that has since been removed."),
    words=lambda story: {"name": str(story.subject), "tier": Tier(story.facts["tier"]).label},
)
COPY_ROSE = Kind("copy.upgraded", _CARDS, _("%(name)s, whose card you hold, has risen to %(tier)s."))
