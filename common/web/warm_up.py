"""Gets a process ready to serve quickly from its first request."""

import gc

from django.urls import reverse


def warm_up() -> None:
    """Load the whole site, and tell the garbage collector never to search what was loaded.

    A full collection would otherwise stop every thread for about a tenth of a second.
    """
    reverse("home")
    gc.freeze()
    # One bout's JSON is thousands of objects, which by default would be several collections a request.
    # The middle generation is collected as often as it can be, which keeps each of its pauses short.
    gc.set_threshold(10_000, 1, 100)
