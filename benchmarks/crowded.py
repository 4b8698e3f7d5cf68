"""Measures people's exchanges on an embedded site while an event of bots, the lab and PDF loops all run."""

import asyncio
import math
import time
from collections.abc import Iterator

from benchmarks.busy_work import busy_lab, download_loops
from benchmarks.figures import CannotMeasure, Figure, percentile
from benchmarks.releases import Release, both_releases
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

        async def start_the_event() -> None:
            await asyncio.sleep(traffic.began - time.time())
            await asyncio.to_thread(call_api, site, token, f"{event}start/", {})

        async def run() -> None:
            await asyncio.gather(start_the_event(), play(release.player, site.port, seats, traffic))

        with busy_lab(release, site), download_loops(site, pdf, PDF_LOOPS) as statuses:
            began = time.time() + WARMING_SECONDS
            traffic = Traffic(began, began + SECONDS, PATIENCE_SECONDS)
            asyncio.run(run())
        ready = call_api(site, token, f"{event}matches/?ready=true&page_size=1")["count"]
        traffic.errors.update(logged_errors(site))
        site.stop(kill=True)
    if release.target(MOST_MILLISECONDS) and ready == BOTS // 2:
        raise CannotMeasure("The event's bots finished no bout.")
    seen = traffic.result_delays()
    yield Figure(
        f"{release.name}: 95% of results seen by both within",
        percentile(seen, 95),
        "ms",
        most=release.target(MOST_MILLISECONDS),
        note=f"median {percentile(seen, 50):,.0f}, slowest {max(seen):,.0f}, of {len(seen)}; "
        f"{seen.count(math.inf)} never seen",
    )
    errors = traffic.errors
    yield Figure(
        f"{release.name}: errors", errors.total(), most=release.target(0), note="; ".join(list(errors)[:3])
    )
    yield Figure(
        f"{release.name}: the bots' matches decided meanwhile",
        BOTS // 2 - ready,
        note=f"with {statuses[200]} PDFs, and {statuses.total() - statuses[200]:,} refused",
    )
