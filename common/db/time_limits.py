"""Limits how long a serving process waits for PostgreSQL. Commands and migrations wait as long as it takes.

SQLite needs none of this, since its one lock has a timeout.
"""

from typing import Any, NamedTuple

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created


class Limits(NamedTuple):
    """PostgreSQL's settings of these names."""

    lock_timeout: str
    statement_timeout: str


WHILE_PEOPLE_WAIT = Limits("10s", "60s")
IN_THE_BACKGROUND = Limits("60s", "10min")


def limit_waits(limits: Limits) -> None:
    """Give every connection of this process these limits, except where the operator has set another."""

    def apply(connection: BaseDatabaseWrapper, **kwargs: Any) -> None:
        if connection.vendor == "postgresql":
            # They are not sent as options when connecting, because PgBouncer refuses those.
            with connection.cursor() as cursor:
                for name, value in limits._asdict().items():
                    cursor.execute(
                        "SELECT set_config(%s, %s, false) WHERE current_setting(%s) = '0'",
                        [name, value, name],
                    )

    connection_created.disconnect(dispatch_uid=__name__)
    connection_created.connect(apply, weak=False, dispatch_uid=__name__)


def wait_briefly_for_locks() -> None:
    """Wait only a second for any lock, until this transaction ends."""
    if connections[DEFAULT_DB_ALIAS].vendor == "postgresql":
        with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
            cursor.execute("SET LOCAL lock_timeout = '1s'")
