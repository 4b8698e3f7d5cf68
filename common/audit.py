"""The log of decisions, which nobody can edit."""

from collections.abc import Iterable
from typing import Any

from django.db import connections, models

from common.models import AuditEntry

_TABLE = AuditEntry._meta.db_table
_MESSAGE = "The audit log cannot be edited."
_VERBS = ("update", "delete")


def record(actor: models.Model | None, action: str, subject: models.Model, **data: object) -> None:
    """Log a decision inside the transaction that makes it. `data` holds ids and numbers, never names."""
    record_each(actor, action, [subject], **data)


def record_each(
    actor: models.Model | None, action: str, subjects: Iterable[models.Model], **data: object
) -> None:
    AuditEntry.objects.bulk_create(
        AuditEntry(
            actor_id=actor.pk if actor else None,
            action=action,
            subject_type=subject._meta.label_lower,
            subject_id=str(subject.pk),
            data=data,
        )
        for subject in subjects
    )


def protect(using: str, **kwargs: Any) -> None:
    """Install the triggers. This follows every migration: SQLite drops them when it rebuilds a table."""
    connection = connections[using]
    if _TABLE not in connection.introspection.table_names():
        return
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            for verb in _VERBS:
                cursor.execute(
                    f"CREATE TRIGGER IF NOT EXISTS audit_no_{verb} BEFORE {verb} ON {_TABLE} "
                    f"BEGIN SELECT RAISE(ABORT, '{_MESSAGE}'); END"
                )
        else:
            cursor.execute(
                "CREATE OR REPLACE FUNCTION audit_refuse() RETURNS trigger LANGUAGE plpgsql AS "
                f"$$ BEGIN RAISE integrity_constraint_violation USING MESSAGE = '{_MESSAGE}'; END $$"
            )
            cursor.execute(
                f"CREATE OR REPLACE TRIGGER audit_no_change BEFORE UPDATE OR DELETE ON {_TABLE} "
                "FOR EACH ROW EXECUTE FUNCTION audit_refuse()"
            )


def allow_flush(using: str) -> None:
    """SQLite empties a table by deleting its rows, which the trigger would refuse."""
    if connections[using].vendor == "sqlite":
        with connections[using].cursor() as cursor:
            cursor.execute("DROP TRIGGER IF EXISTS audit_no_delete")
