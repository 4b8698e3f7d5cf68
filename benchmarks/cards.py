"""Times the card images and the galleries on a throwaway SQLite site: `python -m benchmarks.cards`."""

import os
import random
import statistics
import tempfile
import time
from collections.abc import Callable
from functools import partial

import django
from django.apps import apps
from django.core.management import call_command
from django.test import Client

from games.trading.catalogue import catalogue
from games.trading.words import Discipline, Tier

FIGHTERS = 100_000
PAGES = (
    "/fighters/",
    "/fighters/?page=1500",
    "/fighters/?search=ANGSTROM",
    "/fighters/?discipline=judo&tier=elite",
    "/fighters/?order=wins",
    "/api/v1/fighters/?search=angstrom",
    "/cards/",
    "/cards/?search=kick",
)


def cpu_ms(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return (time.process_time() - start) * 1000


def add_fighters() -> None:
    dice, model = random.Random(1), apps.get_model("registry", "Profile")
    surnames = [f"{stem}{n}" for stem in ("Ångström", "Okonedo", "Żółć", "Rungnapa") for n in range(500)]
    model.objects.bulk_create(
        model(
            name=f"Fighter {dice.choice(surnames)}",
            tier=(tier := dice.choice(list(Tier))),
            tier_rank=tier.rank,
            discipline=dice.choice(list(Discipline)),
            wins=dice.randrange(60),
            listed=True,
        )
        for _ in range(FIGHTERS)
    )


def main() -> None:
    call_command("migrate", verbosity=0)
    client = Client(headers={"Host": "localhost"})

    def fetch(address: str) -> None:
        if (status := client.get(address).status_code) != 200:
            raise SystemExit(f"{address} answered {status}.")

    images = [f"/cards/{card_id}/card.png" for card_id in list(catalogue())[::12]]
    for label in ("A card image, drawn", "A card image, kept"):
        print(f"{label}: {statistics.median(cpu_ms(partial(fetch, each)) for each in images):.0f} ms")
    add_fighters()
    for address in PAGES:
        print(f"{address}: {statistics.median(cpu_ms(partial(fetch, address)) for _ in range(5)):.0f} ms")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(RINGSIDE_HOME=home, DATABASE_URL="", DJANGO_SETTINGS_MODULE="ringside.settings")
        django.setup()
        main()
