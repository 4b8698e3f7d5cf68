"""Several threads write to SQLite at once."""

import sqlite3
from contextlib import closing

import pytest
from django.db import IntegrityError, OperationalError, connection, transaction

from common.db.sqlite3.base import DatabaseWrapper
from tests.support.memory_cap import memory_cap


@pytest.fixture
def connect(tmp_path, django_db_blocker, monkeypatch):
    """Connections to a file of their own, which give up at once where a site's would wait."""
    options = {"transaction_mode": "IMMEDIATE", "timeout": 0}
    made = {}
    monkeypatch.setattr(transaction, "get_connection", lambda using: made[using])

    def another(name):
        made[name] = DatabaseWrapper(connection.settings_dict | {"NAME": tmp_path / "db", "OPTIONS": options})
        return made[name]

    with django_db_blocker.unblock(), memory_cap(100):
        yield another
        for each in made.values():
            each.close()


@pytest.mark.parametrize("ending", ["commit", "rollback", "close"])
def test_a_writer_waits_in_the_process_for_its_turn_and_gets_it_however_the_last_one_ends(connect, ending):
    first, second = connect("first"), connect("second")

    with transaction.atomic("first"):
        with pytest.raises(OperationalError, match="locked") as refusal, transaction.atomic("second"):
            pass
        assert refusal.value.__cause__ is None, "SQLite itself should not have been asked"
        if ending == "close":
            first.close()
        first.needs_rollback = ending == "rollback"

    with transaction.atomic("second"):
        assert second.connection.in_transaction


def test_a_writer_that_another_process_keeps_out_gives_up_its_turn(connect, tmp_path):
    first = connect("first")
    with closing(sqlite3.connect(tmp_path / "db")) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(OperationalError, match="locked"), transaction.atomic("first"):
            pass

    with transaction.atomic("first"):
        assert first.connection.in_transaction


WRITES = [
    "INSERT INTO t VALUES (1)",
    " update t SET n = 2",
    "DELETE FROM t",
    "WITH one AS (SELECT 1)\nINSERT INTO t SELECT * FROM one",
    "CREATE TABLE other (n)",
]


@pytest.fixture
def pair(connect):
    first = connect("first").cursor()
    first.execute("CREATE TABLE t (n UNIQUE)")
    return first, connect("second").cursor()


def is_kept_in_the_queue(write, *arguments):
    with pytest.raises(OperationalError, match="locked") as refusal:
        write(*arguments)
    return not isinstance(refusal.value.__cause__, sqlite3.Error)


@pytest.mark.parametrize("write", WRITES)
def test_a_write_outside_a_transaction_waits_its_turn_too_and_a_read_does_not(pair, write):
    first, second = pair

    with transaction.atomic("first"):
        assert is_kept_in_the_queue(second.execute, write)
        assert is_kept_in_the_queue(second.executemany, "INSERT INTO t VALUES (%s)", [[1]])
        assert second.execute("SELECT count(*) FROM t").fetchone() == (0,)

    second.execute(write)
    first.execute("DELETE FROM t")


def test_a_write_keeps_its_turn_until_its_rows_are_read_and_gives_it_up_if_it_fails(pair):
    first, second = pair

    first.execute("INSERT INTO t VALUES (1), (2) RETURNING n")
    assert is_kept_in_the_queue(second.execute, "DELETE FROM t")
    first.close()
    with pytest.raises(IntegrityError):
        second.execute("INSERT INTO t VALUES (1)")

    with transaction.atomic("first"):
        assert first.db.connection.in_transaction
