"""A thread's lasting connection is replaced when PostgreSQL ends it."""

import psycopg
from django.core.signals import request_started
from django.db import connection

from accounts.models import User


def test_a_connection_that_the_server_ended_between_two_requests_is_replaced(transactional_db, monkeypatch):
    monkeypatch.setattr("common.db.lasting_connections.TRUSTED_SECONDS", 0)
    others = "FROM pg_stat_activity WHERE datname = current_database() AND pid != pg_backend_pid()"
    User.objects.count()
    with psycopg.connect(**connection.get_connection_params(), autocommit=True) as other:
        assert other.execute(f"SELECT pg_terminate_backend(pid, 5000) {others}").fetchall()

    request_started.send(None)

    assert User.objects.count() == 0
