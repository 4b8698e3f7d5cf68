"""Fills a site with identical entries or with namesakes, and measures what it costs to look at them.

Release 1 runs this file too, so it uses only models, pages and commands that both have.
"""

import gc
import io
import json
import tempfile
import time
import tracemalloc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import date, timedelta
from statistics import mean

from django.core.management import call_command
from django.db import connection, transaction
from django.test import Client, override_settings

from accounts.models import User
from registry.models import ExternalRef, Profile, RecordEntry

Work = Callable[[], str]
_BOUT = {"result": "win", "discipline": "boxing", "method": "ko", "event": "Harbour Night"}


@contextmanager
def dossier(count: int) -> Iterator[Work]:
    """Give a fighter so many copies of one bout, which the opponent tells as often, and open the dossier."""
    ada, ivo = (Profile.objects.create(name=name) for name in ("Ada Quill", "Ivo Brandt"))
    RecordEntry.objects.bulk_create(
        RecordEntry(
            fighter=fighter, opponent_name=other.name, year=2019, month=5, day=3, **_BOUT | {"result": result}
        )
        for fighter, other, result in ((ada, ivo, "win"), (ivo, ada, "loss"))
        for _ in range(count)
    )
    client = Client()
    client.force_login(User.objects.create_user("benchmark", is_staff=True))

    def open_page() -> str:
        page = client.get(f"/admin/registry/queue/{ada.pk}/change/")
        if b"Likely duplicate" not in page.content:
            raise RuntimeError(f"The dossier has no flags, and status {page.status_code}.")
        return page.content.decode()

    with override_settings(ALLOWED_HOSTS=["testserver"]):
        yield open_page


@contextmanager
def namesakes(count: int) -> Iterator[Work]:
    """Put so many people of one name on record, and preview an import of as many more, with other ids."""
    people = Profile.objects.bulk_create(Profile(name="Ada Quill") for _ in range(count))
    ExternalRef.objects.bulk_create(ExternalRef(profile=person, ref=f"old-{person.pk}") for person in people)
    days = [date(2000, 1, 1) + timedelta(number) for number in range(count)]
    RecordEntry.objects.bulk_create(
        RecordEntry(
            fighter=person, opponent_name="Tam Ostler", year=d.year, month=d.month, day=d.day, **_BOUT
        )
        for person, d in zip(people, days, strict=True)
    )
    with tempfile.NamedTemporaryFile("w", suffix=".csv") as file:
        file.write("Date,Fighter,Fighter ID,Opponent,Opponent ID,Result\n")
        file.writelines(f"{day + timedelta(4000)},Ada Quill,a{day},Rui Pardo,r{day},Win\n" for day in days)
        file.flush()

        def preview() -> str:
            out = io.StringIO()
            call_command(
                "import_records", file.name, "--discipline", "boxing", "--dry-run", "--json", stdout=out
            )
            if len(json.loads(out.getvalue())["questions"]) < count:
                raise RuntimeError("The preview does not ask about each namesake.")
            return out.getvalue()

        yield preview


def costs(case: str, counts: list[int], trials: int) -> list[dict[str, float]]:
    """Return, for each count, the mean processor seconds of the trials and the most megabytes in use."""
    # A tiny one first loads the code and the templates.
    _cost(case, 2, 1)
    # The machine's speed wanders, so the quicker ones are tried more often.
    return [_cost(case, count, trials if count == max(counts) else 4 * trials) for count in counts]


def _cost(case: str, count: int, trials: int) -> dict[str, float]:
    with transaction.atomic(), {"dossier": dossier, "namesakes": namesakes}[case](count) as work:
        seconds = []
        for _ in range(trials):
            gc.collect()
            began = time.process_time()
            work()
            seconds.append(time.process_time() - began)
        with connection.execute_wrapper(_tracing):
            work()
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        transaction.set_rollback(True)
    return {"count": count, "time": mean(seconds), "memory": peak / 2**20}


def _tracing(execute: Callable[..., object], sql: str, *rest: object) -> object:
    """Trace memory from the first query of the registry. Before it, 50 MB is set aside for the file."""
    if "registry_" in sql:
        tracemalloc.start()
    return execute(sql, *rest)
