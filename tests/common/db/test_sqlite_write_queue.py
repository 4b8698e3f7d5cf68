import sqlite3
from contextlib import closing

import pytest
from django.db import OperationalError, connection, transaction

from common.db.sqlite3.base import DatabaseWrapper


@pytest.fixture
def connect(tmp_path, django_db_blocker, monkeypatch):
    """Connections to a file of their own, which give up at once where a site's would wait."""
    options = {"transaction_mode": "IMMEDIATE", "timeout": 0}
    made = {}
    monkeypatch.setattr(transaction, "get_connection", lambda using: made[using])

    def another(name):
        made[name] = DatabaseWrapper(connection.settings_dict | {"NAME": tmp_path / "db", "OPTIONS": options})
        return made[name]

    with django_db_blocker.unblock():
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
