"""Measures what spectators cost a production site while nothing happens in the bouts that they watch."""

import asyncio
import resource
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import closing

from benchmarks.connection import Connection
from benchmarks.figures import CannotMeasure, Figure
from benchmarks.releases import Release, both_releases
from benchmarks.simulated_players import poll_of, stream_of
from benchmarks.sites import evaluate_in_site, production_site
from benchmarks.usage import cores_used, megabytes_used
from tests.support.site import Site

SPECTATORS = 3000
BOUTS = 30
MOST_PERCENT = 5
MOST_MEGABYTES = 150
_ARRIVALS_AT_ONCE = 8
_POLLING_SECONDS = 10
_HEARTBEAT_SECONDS = 25
_STOP_THE_CLOCKS = """
from datetime import timedelta
from django.db.models import F
from bouts.models import Bout, Seat
Seat.objects.update(deadline=F("deadline") + timedelta(days=1))
Bout.objects.update(due_at=F("due_at") + timedelta(days=1))
"""


def measure() -> Iterator[Figure]:
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    with both_releases() as releases:
        for release in releases:
            yield from figures_of(release)


def figures_of(release: Release) -> list[Figure]:
    with production_site(release.command) as site:
        site.start()
        bouts = sorted({seat["bout"] for seat in release.start_live_bouts(site, BOUTS)})
        evaluate_in_site(site, _STOP_THE_CLOCKS, "None")
        return asyncio.run(_watch(release, site, bouts))


async def _watch(release: Release, site: Site, bouts: list[int]) -> list[Figure]:
    with closing(Connection(site.port)) as connection:
        pages = [(await connection.get(f"/bouts/{bout}/")).body for bout in bouts]
    addresses = list(map(poll_of if release.polls else stream_of, pages))
    before, heard, door = megabytes_used(site), Counter(), asyncio.Semaphore(_ARRIVALS_AT_ONCE)
    visit, visits = _poll if release.polls else _listen, []
    for number in range(SPECTATORS):
        await door.acquire()
        visits.append(asyncio.create_task(visit(site.port, addresses[number % BOUTS], door, heard)))
    await asyncio.sleep(1)

    # Streams are watched for one whole round of heartbeats.
    seconds = _POLLING_SECONDS if release.polls else _HEARTBEAT_SECONDS
    heard.clear()
    cores = await cores_used(site, time.time(), time.time() + seconds)
    grown, ended = megabytes_used(site) - before, sum(each.done() for each in visits)
    if not release.polls and (ended or heard["alive"] < 0.95 * SPECTATORS):
        raise CannotMeasure(f"{ended} streams ended, and the others heard {dict(heard)}.")
    del cores["visitors"]
    note = ", ".join(f"{part} {100 * used:.1f}" for part, used in cores.items())
    if release.polls:
        note += f"; {100 * heard['poll'] / seconds / SPECTATORS:.0f}% of polls answered"
    name, share = f"{release.name}, {SPECTATORS:,} spectators", 100 * sum(cores.values())
    return [
        Figure(f"{name}: of a core", share, "%", most=release.target(MOST_PERCENT), note=note),
        Figure(f"{name}: memory added", grown, "MB", most=release.target(MOST_MEGABYTES)),
    ]


async def _listen(port: int, address: str, door: asyncio.Semaphore, heard: Counter[str]) -> None:
    with closing(Connection(port)) as connection:
        events = connection.events(address)
        try:
            await anext(events)
        finally:
            door.release()
        async for name, _ in events:
            heard[name] += 1


async def _poll(port: int, address: str, door: asyncio.Semaphore, heard: Counter[str]) -> None:
    door.release()
    with closing(Connection(port)) as connection:
        while True:
            next_at = time.time() + 1
            reply = await connection.get(address, htmx=True)
            heard["poll"] += reply.status == 204
            await asyncio.sleep(next_at - time.time())
