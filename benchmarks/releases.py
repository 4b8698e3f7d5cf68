"""What differs between measuring release 1 and measuring this checkout."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from benchmarks.release_one import release_one
from benchmarks.simulated_players import Player, PollingPlayer, StreamingPlayer
from benchmarks.sites import evaluate_in_site
from tests.support.site import FROM_CHECKOUT, Site


@dataclass(frozen=True)
class Release:
    name: str
    command: tuple[str, ...]
    player: type[Player]
    content: str
    """Its own module that adds players and their bouts, and then that module's function for the bouts."""
    starting_bouts: str

    @property
    def polls(self) -> bool:
        return self.player is PollingPlayer

    def start_live_bouts(self, site: Site, count: int) -> list[dict[str, Any]]:
        return self._call(site, f"{self.starting_bouts}({count})")

    def lab_user(self, site: Site) -> dict[str, Any]:
        return self._call(site, "lab_user()")

    def target(self, limit: float) -> float | None:
        """Return this limit for today's code. Release 1 is measured only for comparison."""
        return limit if self is TODAY else None

    def _call(self, site: Site, call: str) -> Any:
        return evaluate_in_site(site, f"import {self.content} as it", f"it.{call}")


TODAY = Release("Now", FROM_CHECKOUT, StreamingPlayer, "benchmarks.content.live_bouts", "start_live_bouts")


@contextmanager
def both_releases() -> Iterator[tuple[Release, Release]]:
    """Yield release 1 and then today's code."""
    with release_one() as command:
        yield Release("Release 1", command, PollingPlayer, "benchmarks.filling.tables", "lay"), TODAY
