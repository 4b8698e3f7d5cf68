"""Reads the rises of cards that anyone may see."""

from datetime import timedelta

from django.db.models import F, QuerySet
from django.utils import timezone

from registry.models import CardRise

WEEK = timedelta(days=7)
MOST_RISES = 50


def public_rises() -> QuerySet[CardRise]:
    """Return the rises of adults' published cards, each with its card's revision and person."""
    rises = CardRise.objects.filter(card__published=True, card__profile__protection="")
    return rises.select_related("card__revision", "card__profile")


def risen_this_week(most: int = MOST_RISES) -> list[CardRise]:
    """Return the last week's fresh rises to the tiers that the cards now have, the highest tier first."""
    fresh = public_rises().filter(is_fresh=True, at__gte=timezone.now() - WEEK, after=F("card__tier"))
    return list(fresh.order_by("-card__tier_rank", "-at", "-pk")[:most])
