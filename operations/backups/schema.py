"""Describes and builds the tables as any set of migrations left them, old releases' included."""

from collections.abc import Collection
from functools import cached_property
from typing import Any

from django.core.management import call_command
from django.core.management.commands import migrate
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from operations.backups.tables import BackupTable


class _Loader(MigrationLoader):
    """Loads only the named migrations, and any squashed one that stands for some of them and no others."""

    def __init__(self, names: Collection[str], database: Any = None) -> None:
        self._wanted = {tuple(name.split(".", 1)) for name in names}
        super().__init__(database)

    def load_disk(self) -> None:
        super().load_disk()
        self.disk_migrations = {
            key: migration
            for key, migration in self.disk_migrations.items()
            if self._wanted.issuperset(map(tuple, migration.replaces or [key]))
        }


class Schema:
    """The tables that a set of migrations makes. Each migration is named as APP.NAME."""

    def __init__(self, migrations: Collection[str]) -> None:
        self.migrations = frozenset(migrations)

    @classmethod
    def of_database(cls) -> "Schema":
        return cls([".".join(key) for key in MigrationRecorder(connection).applied_migrations()])

    def unknown_migrations(self) -> list[str]:
        on_disk = MigrationLoader(None).disk_migrations
        known = {".".join(key) for own, each in on_disk.items() for key in (own, *each.replaces)}
        return sorted(self.migrations - known)

    @cached_property
    def tables(self) -> dict[str, BackupTable]:
        models = _Loader(self.migrations).project_state().apps.get_models(include_auto_created=True)
        tables = (BackupTable(model) for model in models if model._meta.managed and not model._meta.proxy)
        return {table.name: table for table in sorted(tables, key=lambda table: table.name)}

    def replace(self, present: "Schema") -> None:
        """Turn the database's schema into this one, with no rows."""
        if not present.migrations <= self.migrations:
            # Dropping works where migrating backwards may not.
            for table in present.tables.values():
                table.drop()
            MigrationRecorder(connection).flush()
        executor = MigrationExecutor(connection, _after_each_migration)
        executor.loader = _Loader(self.migrations, connection)
        executor.migrate(executor.loader.graph.leaf_nodes())
        BackupTable.empty(self.tables.values())


def migrate_to_today() -> None:
    call_command(_Migrate(), verbosity=0, interactive=False)


class _Migrate(migrate.Command):
    """Django's `migrate`, made to work inside one transaction."""

    def migration_progress_callback(self, action: str, migration: Any = None, fake: bool = False) -> None:
        _after_each_migration(action)


def _after_each_migration(action: str, *details: object) -> None:
    """Run PostgreSQL's deferred checks. It alters no table that has any, and a restore is one transaction."""
    if action == "apply_success" and connection.vendor == "postgresql":
        connection.check_constraints()
