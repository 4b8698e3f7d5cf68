"""Measures people's exchanges on an embedded site while an event of bots, the lab and PDF loops all run."""

import asyncio
import math
import time
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from http.client import HTTPException

from benchmarks.busy_work import busy_lab, download_loops
from benchmarks.figures import CannotMeasure, Figure, percentile
from benchmarks.releases import TODAY, Release, both_releases
from benchmarks.simulated_players import Traffic, play
from benchmarks.sites import call_api, embedded_site, logged_errors

BOTS = 4096
PDF_LOOPS = 12
BOUTS = 10
WARMING_SECONDS = 10
SECONDS = 40
PATIENCE_SECONDS = 20
MOST_MILLISECONDS = 1000


def measure() -> Iterator[Figure]:
    with both_releases() as releases:
        for release in releases:
            yield from figures_of(release)


def figures_of(release: Release) -> Iterator[Figure]:
    with embedded_site(release.command) as site:
        site.start()
        organiser = release.lab_user(site)
        token, pdf = organiser["token"], f"/decks/{organiser['deck']}/print/"
        created = call_api(site, token, "tournaments/", {"name": "Bots' Open", "format": "swiss"})
        event = f"tournaments/{created['id']}/"
        call_api(site, token, f"{event}bots/", {"bot": "novice", "count": BOTS})
        seats = release.start_live_bouts(site, BOUTS)

        def start_the_event() -> None:
            try:
                call_api(site, token, f"{event}start/", {}, SECONDS)
            except OSError as error:
                traffic.errors[f"The event did not start: {error}"] += 1

        async def run() -> None:
            playing = asyncio.create_task(play(release.player, site.port, seats, traffic))
            await asyncio.sleep(traffic.began - time.time())
            await asyncio.gather(asyncio.to_thread(start_the_event), playing)

        with ExitStack() as heavy_work:
            heavy_work.enter_context(busy_lab(release, site))
            statuses = heavy_work.enter_context(download_loops(site, pdf, PDF_LOOPS))
            began = time.time() + WARMING_SECONDS
            traffic = Traffic(began, began + SECONDS, PATIENCE_SECONDS)
            asyncio.run(run())
            traffic.errors.update(logged_errors(site))
            if release is not TODAY:
                # Release 1 would take minutes over the requests that it has queued.
                site.stop(kill=True)
                with suppress(OSError, HTTPException, CannotMeasure):
                    heavy_work.close()
        if release is TODAY:
            decided = BOTS // 2 - call_api(site, token, f"{event}matches/?ready=true&page_size=1")["count"]
            note = f"with {statuses[200]} PDFs, and {statuses.total() - statuses[200]:,} refused"
            yield Figure("Now: the bots' matches decided meanwhile", decided, least=1, note=note)
    made = traffic.result_delays()
    seen = made or [math.inf]  # Every player may have given up before choosing.
    yield Figure(
        f"{release.name}: 95% of results seen by both within",
        percentile(seen, 95),
        "ms",
        most=release.target(MOST_MILLISECONDS),
        note=f"median {percentile(seen, 50):,.0f}, slowest {max(seen):,.0f}, of {len(made)}; "
        f"{made.count(math.inf)} never seen",
    )
    errors = traffic.errors
    yield Figure(
        f"{release.name}: errors", errors.total(), most=release.target(0), note="; ".join(list(errors)[:3])
    )
