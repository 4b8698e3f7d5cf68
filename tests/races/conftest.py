"""Fixtures that make a race happen every time. They need PostgreSQL, since SQLite has one writer."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import DatabaseError, connection, transaction
from django.db.models import QuerySet

from bouts.models import Bout
from common.errors import Refused
from tests.support import leave_out, wait_until


@pytest.fixture(scope="session", autouse=True)
def _needs_postgresql():
    if connection.vendor != "postgresql":
        leave_out("races need PostgreSQL, which `scripts/test --postgresql` starts if it is installed")


@pytest.fixture
def race(transactional_db):
    """`race(first, second)` holds back the first's commit until the second has ended or waits for a lock.

    The first then does `rest`, if there is any. It gives how each fared: "done", a refusal's code, or the
    name of PostgreSQL's error.
    """

    def run(first, second, rest=lambda: None):
        has_written, may_commit = threading.Event(), threading.Event()

        def held_back():
            with transaction.atomic():
                first()
                has_written.set()
                may_commit.wait()
                rest()

        with ThreadPoolExecutor(2) as threads:
            try:
                leader = threads.submit(_fate, held_back)
                wait_until(lambda: has_written.is_set() or leader.done())
                chaser = threads.submit(_fate, second)
                wait_until(lambda: chaser.done() or _somebody_waits())
            finally:
                may_commit.set()
        return leader.result(), chaser.result()

    return run


@pytest.fixture
def unlock(monkeypatch):
    """`unlock(Model)` takes away the product's locks on its rows, to show that a race needs them."""

    def take_away(model):
        lock = QuerySet.select_for_update

        def lock_others(rows, **options):
            return rows.all() if rows.model is model else lock(rows, **options)

        monkeypatch.setattr(QuerySet, "select_for_update", lock_others)
        if model is Bout:
            monkeypatch.setattr("bouts.services.access.row_lock", lambda: "")

    return take_away


def _fate(call):
    try:
        call()
    except Refused as error:
        return error.code
    except DatabaseError as error:
        return type(error.__cause__).__name__
    finally:
        connection.close()
    return "done"


def _somebody_waits():
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'"
        )
        return cursor.fetchone()
