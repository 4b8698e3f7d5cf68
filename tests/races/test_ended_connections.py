"""The connection pool recovers when PostgreSQL ends a connection."""

import psycopg
from django.db import connection

from accounts.models import User


def test_a_pooled_connection_that_the_server_has_ended_is_not_handed_out(transactional_db):
    others = "FROM pg_stat_activity WHERE datname = current_database() AND pid != pg_backend_pid()"
    User.objects.count()
    connection.close()
    with psycopg.connect(**connection.get_connection_params(), autocommit=True) as other:
        assert other.execute(f"SELECT pg_terminate_backend(pid, 5000) {others}").fetchall()

    assert User.objects.count() == 0
