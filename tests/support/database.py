"""Saving every row of the test database and putting it back, which is far quicker than making it again."""

import pytest
from django.apps import apps
from django.contrib.contenttypes.models import ContentType
from django.core.management.color import no_style
from django.db import connection, transaction
from django.test import TransactionTestCase

from common import audit
from common.models import AuditEntry
from tests.support.migrated import fill_sqlite


class SavedRows:
    """The rows that the database held when this was made."""

    def __init__(self):
        self._models = [
            model for model in apps.get_models(include_auto_created=True) if not model._meta.proxy
        ]
        self._rows = {}
        # With a plus before a column, SQLite gives its values as they are stored.
        unconverted = "+" if connection.vendor == "sqlite" else ""
        with connection.cursor() as cursor:
            for model in self._models:
                table = f'"{model._meta.db_table}"'
                columns = [f'"{field.column}"' for field in model._meta.local_concrete_fields]
                cursor.execute(f"SELECT {', '.join(unconverted + each for each in columns)} FROM {table}")
                self._rows[table] = columns, cursor.fetchall()

    def restore(self):
        """Make these the only rows in the database."""
        tables = list(self._rows)
        with transaction.atomic(), connection.cursor() as cursor:
            # A trigger refuses to delete from the audit log, and each database has its own way past it.
            if connection.vendor == "postgresql":
                cursor.execute(f"LOCK TABLE {', '.join(tables)} IN EXCLUSIVE MODE")
                cursor.execute("SET LOCAL session_replication_role = replica")
                self._replace_rows(cursor)
                cursor.execute("SET LOCAL session_replication_role = DEFAULT")
            else:
                # Once a transaction has changed the schema, SQLite reads it again after every rollback.
                if AuditEntry.objects.exists():
                    audit.allow_flush(connection.alias)
                self._replace_rows(cursor)
                audit.protect(connection.alias)
        ContentType.objects.clear_cache()

    def continue_ids(self):
        """Make the next id of each table follow its highest, as SQLite does unasked."""
        with connection.cursor() as cursor:
            for statement in connection.ops.sequence_reset_sql(no_style(), self._models):
                cursor.execute(statement)

    def _replace_rows(self, cursor):
        for table, (columns, rows) in self._rows.items():
            cursor.execute(f"DELETE FROM {table}")
            if rows:
                places = ", ".join(["%s"] * len(columns))
                cursor.executemany(f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({places})", rows)


@pytest.fixture(scope="session")
def django_db_keepdb(django_db_keepdb, django_db_modify_db_settings):
    """On SQLite, start from a migrated file, which Django keeps as it would one from an earlier run."""
    if connection.vendor != "sqlite":
        return django_db_keepdb
    fill_sqlite(connection.settings_dict["TEST"]["NAME"])
    return True


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker):
    """After a test that commits, put back the rows that the migrations left.

    Django would flush the database, and then work out its permissions and the card catalogue all over again.
    It has no public way to choose otherwise.
    """
    with django_db_blocker.unblock():
        migrated = SavedRows()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(TransactionTestCase, "_fixture_teardown", lambda test: migrated.restore())
        yield
