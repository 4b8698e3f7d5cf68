import gc

from django.urls import reverse


def settle_in() -> None:
    """For a process about to serve: load the whole site, and spare the collector from ever searching it.

    A full collection would otherwise stop every thread for about a tenth of a second.
    """
    reverse("home")
    gc.freeze()
    # One bout's JSON is thousands of objects, which by default would be several collections a request.
    gc.set_threshold(20_000)
