"""Gives the address of a bout's poster, for pages and the API."""

from django.urls import reverse

from bouts.games.hosted import ADAPTERS
from bouts.models import Bout, Status
from common.web.links import public_url


def poster_url(bout: Bout) -> str | None:
    """Return the public address of the image of a bout's result, or None while it has none."""
    if bout.status != Status.FINISHED or bout.is_secret or not ADAPTERS[bout.game].screen.has_stage:
        return None
    return public_url(reverse("bouts:poster", args=[bout.pk]))
