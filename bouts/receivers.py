"""Offers a player their review under a bout's result."""

from typing import Any

from django.dispatch import receiver

from bouts.additions import Addition, Place
from bouts.review.services import can_be_reviewed
from bouts.services.access import Viewpoint
from bouts.signals import drawing_page


@receiver(drawing_page)
def offer_review(viewpoint: Viewpoint, **kwargs: Any) -> list[Addition]:
    if not (viewpoint.seat and can_be_reviewed(viewpoint.bout)):
        return []
    return [Addition(Place.RESULT, "bouts/parts/review_link.html", {"bout": viewpoint.bout})]
