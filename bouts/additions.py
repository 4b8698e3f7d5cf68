"""Lets a higher app add to the page of a bout, which cannot import it.

The app hears `bouts.signals.drawing_page` in its `receivers.py`, and returns a list of `Addition`.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from bouts.models import Bout
from bouts.services.access import Viewpoint
from bouts.signals import drawing_page


class Place(StrEnum):
    """Where on a bout's page an addition goes."""

    BANNER = "banner"
    """One short line above the table, for the whole bout."""
    FIGHTER = "fighter"
    """A word or two beside the viewer's own fighter. Only the trading game has this place."""
    CARDS = "cards"
    """Under the fighters' own cards. Only the trading game has this place."""
    RESULT = "result"
    """A button or a short line under the verdict."""


@dataclass(frozen=True)
class Addition:
    """A template to draw on a bout's page, with its whole context.

    It may be pushed, so it has no request. A form in it is given the page's CSRF token as it is sent.
    """

    place: Place
    template: str
    context: Mapping[str, Any] = field(default_factory=dict)
    replaces_rematch: bool = False
    """It offers the way on from the result, so it comes first and the page offers no rematch."""

    @property
    def html(self) -> SafeString:
        return render_to_string(self.template, self.context)


def additions_context(viewpoint: Viewpoint) -> dict[str, Any]:
    """Return the template context that holds every app's additions to this page, by their places."""
    answers: Sequence[tuple[object, Any]] = drawing_page.send(Bout, viewpoint=viewpoint)
    found: list[Addition] = [addition for _, answer in answers for addition in answer or ()]
    by_place = defaultdict(list)
    for addition in sorted(found, key=lambda addition: not addition.replaces_rematch):
        by_place[addition.place.value].append(addition)
    return {"additions": dict(by_place), "rematch_replaced": any(each.replaces_rematch for each in found)}
