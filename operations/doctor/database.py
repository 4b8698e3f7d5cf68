"""Checks that the database opens, is whole, and belongs to this version."""

from django.db import Error, connection

from common.commands import missing_database_file, pending_migrations
from operations.backups.schema import Schema
from operations.doctor.findings import Finding, Part, cause

DATABASE = Part("database")
_RESTORE = "Stop the site, and restore its newest backup into an empty RINGSIDE_HOME."


def check() -> Finding:
    if file := missing_database_file():
        return DATABASE.problem(
            f"There is no site in {file.parent}.",
            "Set RINGSIDE_HOME or DATABASE_URL as the site has them, or make a site with `ringside serve`.",
        )
    try:
        return _damage() or _migrations()
    except Error as error:
        advice = (
            f"Let the site's user read and write that file and its folder. If it is damaged: {_RESTORE}"
            if connection.vendor == "sqlite"
            else "Start PostgreSQL, and check the host, user, password and database in DATABASE_URL."
        )
        return DATABASE.problem(f"{_name()} cannot be read: {cause(error)}.", advice)


def _name() -> str:
    return f"The {connection.display_name} database {connection.settings_dict['NAME']}"


def _damage() -> Finding | None:
    if connection.vendor != "sqlite":
        return None
    with connection.cursor() as cursor:
        [verdict] = cursor.execute("PRAGMA quick_check(1)").fetchone()
    return None if verdict == "ok" else DATABASE.problem(f"{_name()} is damaged.", _RESTORE)


def _migrations() -> Finding:
    if unknown := Schema.of_database().unknown_migrations():
        return DATABASE.problem(
            f"{_name()} has a migration that this Ringside lacks, {unknown[0]}.",
            "Install the version that migrated it, or restore a backup from before that upgrade.",
        )
    if pending := pending_migrations():
        return DATABASE.problem(
            f"{_name()} is behind this Ringside. Migrations to run: {pending}.",
            "Stop the site, back it up, and start `ringside serve`, which migrates.",
        )
    return DATABASE.ok(f"{_name()} answers, and is up to date.")
