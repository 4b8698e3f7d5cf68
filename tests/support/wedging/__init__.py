"""Wedges the threads of a site in another process, by a page that answers only when it is allowed to."""

import time
from contextlib import ExitStack
from datetime import datetime

from tests.support import wait_until
from tests.support.raw_http import Connection
from tests.support.remote import choosers, start_bout

SETTINGS = {"DJANGO_SETTINGS_MODULE": "tests.support.wedging.settings"}
_BY_HTTPS = {"x_forwarded_for": "203.0.113.1", "x_forwarded_proto": "https"}


def time_given_back(site, red, blue):
    """Wedge a site that was started with `SETTINGS` amid a bout, and return how far its deadline moves."""
    path = start_bout(red, blue)
    wait_until(lambda: choosers([red], path))

    def deadline():
        return datetime.fromisoformat(red.call_once(path)["seats"][0]["deadline"])

    before, logged = deadline(), len(site.output)
    (site.folder / "wedged").touch()
    with ExitStack() as stack:
        stack.callback((site.folder / "wedged").unlink)
        for _ in range(24):
            stack.enter_context(Connection(site)).start("GET /wedge/", **_BY_HTTPS)
        wait_until(lambda: "clocks stand still" in site.output[logged:])
        time.sleep(2)  # The fault outlasts a second probe.
    return wait_until(lambda: deadline() - before, seconds=30)
