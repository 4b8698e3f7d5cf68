"""Times packs, binders, feeds and trade suggestions on the big site with its million copies, over HTTP."""

import time
from collections.abc import Iterator
from contextlib import closing
from http.client import HTTPConnection
from statistics import median

from benchmarks import pages
from benchmarks.connection import CSRF_TOKEN
from benchmarks.figures import CannotMeasure, Figure, percentile
from benchmarks.sites import call_in_site
from tests.support.site import Site


def visit(site: Site, most: int | None) -> Iterator[Figure]:
    plan = call_in_site(site, "collectors", f"visits({pages.WARMING_VISITS + pages.VISITS})")
    with closing(HTTPConnection("127.0.0.1", site.port, timeout=60)) as connection:
        for kind, requests in plan.items():
            times = [_milliseconds(connection, *request) for request in requests][pages.WARMING_VISITS :]
            note = f"median {median(times):.0f}, slowest {max(times):.0f}"
            yield Figure(f"{kind}: 95% within", percentile(times, 95), "ms", most=most, note=note)


def _milliseconds(connection: HTTPConnection, session: str, method: str, address: str) -> float:
    """Return how long a request takes. For a pack's form, that includes the page to which it leads."""
    headers = {"Cookie": f"sessionid={session}; csrftoken={CSRF_TOKEN}", "X-CSRFToken": CSRF_TOKEN}
    began = time.perf_counter()
    connection.request(method, address, headers=headers)
    reply = connection.getresponse()
    body = reply.read()
    if method == "POST" and reply.status == 302:
        connection.request("GET", reply.headers["Location"], headers=headers)
        reply = connection.getresponse()
        body = reply.read()
    taken = time.perf_counter() - began
    proof = (
        b'"serial"' if address.startswith("/api/") else b"pull-front" if method == "POST" else b'"username"'
    )
    if reply.status not in (200, 201) or proof not in body:
        raise CannotMeasure(f"{address} answered {reply.status}, or not with what was asked for.")
    return taken * 1000
