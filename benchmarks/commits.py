"""Reads from the database when each exchange's second choice was committed, and when its result was."""

import json
import math
import sqlite3
import threading
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path

import psycopg

ChoiceCommit = tuple[int, str, float]
"""A choice's bout, its prompt and the time of its commit."""
ResultCommit = tuple[int, dict, float]
"""A result's bout, the data of the event that answers a prompt, and the time of its commit."""

_RESULTS = "FROM bouts_boutevent WHERE kind IN ('reveal', 'corner')"
_LOOK_SECONDS = 0.01


def delays(
    choices: Iterable[ChoiceCommit], results: Iterable[ResultCommit], began: float, ended: float
) -> list[float]:
    """Return the milliseconds from second choice to result, for each exchange or Corner Phase.

    Only those whose second choice fell between `began` and `ended` count. One never resolved takes for ever.
    """
    chosen = defaultdict(list)
    for bout, prompt, at in choices:
        chosen[bout, prompt].append(at)
    resolved = {(bout, _prompt(data)): at for bout, data, at in results}
    return [
        (resolved.get(key, math.inf) - max(times)) * 1000
        for key, times in chosen.items()
        if len(times) == 2 and began <= max(times) < ended
    ]


def _prompt(data: dict) -> str:
    return f"r{data['round']}-e{data['exchange']}" if "exchange" in data else f"r{data['round']}-corner"


class PostgreSQLCommits:
    """Reads the commit times that PostgreSQL itself records under `track_commit_timestamp`."""

    def __init__(self, database_url: str) -> None:
        self.database_url = database_url

    @contextmanager
    def watching(self) -> Iterator[None]:
        yield

    def read(self) -> tuple[list[ChoiceCommit], list[ResultCommit]]:
        committed = "extract(epoch FROM pg_xact_commit_timestamp(xmin))::float"
        with psycopg.connect(self.database_url) as database:
            choices = database.execute(f"SELECT bout_id, prompt, {committed} FROM bouts_action").fetchall()
            return choices, database.execute(f"SELECT bout_id, data, {committed} {_RESULTS}").fetchall()


class SQLiteCommits:
    """Estimates commit times, which SQLite does not record, so that a delay is never understated.

    A choice counts from when its row was made, before its commit, and a result from when another
    connection first sees it.
    """

    def __init__(self, file: Path) -> None:
        self.file, self.results = file, []

    @contextmanager
    def watching(self) -> Iterator[None]:
        stop = threading.Event()
        watcher = threading.Thread(target=self._watch, args=[stop])
        watcher.start()
        try:
            yield
        finally:
            stop.set()
            watcher.join()

    def read(self) -> tuple[list[ChoiceCommit], list[ResultCommit]]:
        with closing(sqlite3.connect(self.file)) as database:
            rows = database.execute("SELECT bout_id, prompt, at FROM bouts_action").fetchall()
        choices = [(*key, datetime.fromisoformat(at).replace(tzinfo=UTC).timestamp()) for *key, at in rows]
        return choices, self.results

    def _watch(self, stop: threading.Event) -> None:
        with closing(sqlite3.connect(self.file)) as database:
            [last] = database.execute("SELECT coalesce(max(id), 0) FROM bouts_boutevent").fetchone()
            while not stop.wait(_LOOK_SECONDS):
                # With one writer, rows are committed in the order of their ids.
                rows = database.execute(f"SELECT id, bout_id, data {_RESULTS} AND id > ?", [last]).fetchall()
                seen = time.time()
                self.results += [(bout, json.loads(data), seen) for _, bout, data in rows]
                last = max((row[0] for row in rows), default=last)
