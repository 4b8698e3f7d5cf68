"""Adds a button under a player's result: to their review, or to whatever follows a lesson."""

from typing import Any

from django.dispatch import receiver

from bouts.additions import Addition, Place
from bouts.games.adapter import is_lesson
from bouts.games.hosted import ADAPTERS
from bouts.review.services import can_be_reviewed
from bouts.services.access import Viewpoint
from bouts.signals import drawing_page


@receiver(drawing_page)
def add_next_step(viewpoint: Viewpoint, **kwargs: Any) -> list[Addition]:
    if viewpoint.seat and is_lesson(viewpoint.bout.terms):
        template = ADAPTERS[viewpoint.bout.game].templates["after_lesson"]
        return [Addition(Place.RESULT, template, replaces_rematch=True)]
    if not (viewpoint.seat and can_be_reviewed(viewpoint.bout)):
        return []
    return [Addition(Place.RESULT, "bouts/parts/review_link.html", {"bout": viewpoint.bout})]
