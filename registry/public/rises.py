"""Reads the rises of cards that anyone may see."""

from datetime import datetime, timedelta
from typing import Any

from django.db.models import F, QuerySet
from django.utils import timezone

from common.db.built_once import built_once
from registry.models import CardRise

WEEK = timedelta(days=7)
MOST_RISES = 50


def public_rises() -> QuerySet[CardRise]:
    """Return the rises of adults' published cards, each with its card's revision and person."""
    rises = CardRise.objects.filter(card__published=True, card__profile__protection="")
    return rises.select_related("card__revision", "card__profile")


def risen_this_week(most: int = MOST_RISES) -> list[CardRise]:
    """Return the last week's fresh rises to the tiers that the cards now have, the highest tier first."""
    # The ids come first, so that only the few that are shown are joined to their revisions.
    ids = [pk for (pk,) in _fresh_since(timezone.now() - WEEK, most=most)]
    rises = public_rises().in_bulk(ids)
    return [rises[pk] for pk in ids if pk in rises]


@built_once
def _fresh_since(start: datetime, *, most: int) -> QuerySet[CardRise, Any]:
    fresh = public_rises().filter(is_fresh=True, at__gte=start, after=F("card__tier"))
    return fresh.order_by("-card__tier_rank", "-at", "-pk").values_list("pk")[:most]
