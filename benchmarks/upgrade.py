"""Times the upgrade of a big site that release 1 filled: how long it is down, and the work that follows."""

import json
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager
from pathlib import Path

from benchmarks.figures import CannotMeasure, Figure
from benchmarks.release_one import release_one
from benchmarks.sites import embedded_site, evaluate_in_site, logged_errors, production_site, run_command
from tests.support.site import FROM_CHECKOUT, ROOT, Site

KEPT = ROOT / "var" / "big-site-of-release-1.zip"
FILL = "import benchmarks.filling.big_site as it; it.fill()"
_MOST_SECONDS = 3600
_LOOK_SECONDS = 20


def on_sqlite() -> Iterator[Figure]:
    return _measure(embedded_site(), "Down for the copy and the migrations")


def on_postgresql() -> Iterator[Figure]:
    return _measure(production_site(), "Down for the migrations")


def _measure(new_site: AbstractContextManager[Site], downtime: str) -> Iterator[Figure]:
    with release_one() as released, new_site as site:
        site.command = released
        run_command(site, "restore", _backup_by(released))
        site.command = FROM_CHECKOUT
        began = time.monotonic()
        site.start(seconds=_MOST_SECONDS)
        yield Figure(downtime, time.monotonic() - began, "s")
        began = time.monotonic()
        _wait_for_cards(site)
        note = f"looked at every {_LOOK_SECONDS} s"
        yield Figure("Then, until every card is reissued", time.monotonic() - began, "s", note=note)
        yield Figure("Errors logged", len(logged_errors(site)), most=0)
        site.stop()
        audit = json.loads(site.run("audit", "--json").stdout)
        yield Figure("Differences that audit finds", len(audit["problems"]), most=0)


def _backup_by(released: tuple[str, ...]) -> Path:
    """Return release 1's backup of its big site, which takes minutes to fill, and so is kept."""
    if not KEPT.exists():
        print(f"  Filling release 1's big site, for {KEPT}. This takes a few minutes, once.", flush=True)
        KEPT.parent.mkdir(exist_ok=True)
        with embedded_site(released) as site:
            run_command(site, "migrate")
            run_command(site, "shell", "-c", FILL)
            run_command(site, "backup", KEPT)
    return KEPT


def _wait_for_cards(site: Site) -> None:
    for _ in range(_MOST_SECONDS // _LOOK_SECONDS):
        stale = "Profile.objects.filter(stale_because__gt='').exists()"
        if not evaluate_in_site(site, "from registry.models import Profile", stale):
            return
        time.sleep(_LOOK_SECONDS)
    raise CannotMeasure(f"Cards were still waiting to be reissued after {_MOST_SECONDS} s.")
