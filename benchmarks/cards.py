"""Measures how long a card's image takes to come, the first time and afterwards."""

import time
import urllib.request
from collections.abc import Iterator
from statistics import median

from benchmarks.figures import Figure
from benchmarks.sites import embedded_site
from games.trading.cards.catalogue import catalogue


def measure() -> Iterator[Figure]:
    with embedded_site() as site:
        site.start()
        images = [f"{site.url}/cards/{card_id}/card.png" for card_id in list(catalogue())[::12]]
        for name in ("A card image, drawn", "A card image, kept"):
            yield Figure(name, median(map(_milliseconds, images)), "ms")


def _milliseconds(address: str) -> float:
    began = time.perf_counter()
    with urllib.request.urlopen(address) as reply:
        reply.read()
    return (time.perf_counter() - began) * 1000
