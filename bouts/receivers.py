"""Offers a player the way on from a result: their review, or after the lesson the campaign."""

from typing import Any

from django.dispatch import receiver

from bouts.additions import Addition, Place
from bouts.games.trading.lesson import is_lesson
from bouts.review.services import can_be_reviewed
from bouts.services.access import Viewpoint
from bouts.signals import drawing_page


@receiver(drawing_page)
def offer_the_way_on(viewpoint: Viewpoint, **kwargs: Any) -> list[Addition]:
    if viewpoint.seat and is_lesson(viewpoint.bout.terms):
        return [Addition(Place.RESULT, "bouts/trading/after_lesson.html", replaces_rematch=True)]
    if not (viewpoint.seat and can_be_reviewed(viewpoint.bout)):
        return []
    return [Addition(Place.RESULT, "bouts/parts/review_link.html", {"bout": viewpoint.bout})]
