"""Writes the audit log, and stops anybody from editing it."""

from collections.abc import Iterable
from typing import Any

from django.db import connections, models

from common.models import AuditEntry, AuditReason

_TABLE = AuditEntry._meta.db_table
_MESSAGE = "The audit log cannot be edited."
_VERBS = ("update", "delete")


def record(actor: models.Model | None, action: str, subject: models.Model, **data: object) -> None:
    """Log a decision inside the transaction that makes it. `data` holds ids and numbers, never names."""
    _write(actor, action, [subject], data)


def record_each(
    actor: models.Model | None,
    action: str,
    subjects: Iterable[models.Model],
    *,
    reason: str = "",
    **data: object,
) -> None:
    """Log one decision about several things. Its `reason` is kept beside the log, where it can be erased."""
    entries = _write(actor, action, subjects, data)
    if reason:
        AuditReason.objects.bulk_create(AuditReason(entry=entry, text=reason) for entry in entries)


def reasons_about(model: type[models.Model], ids: Iterable[object]) -> models.QuerySet[AuditReason]:
    """Return the reasons given for decisions about these rows."""
    return AuditReason.objects.filter(
        entry__subject_type=model._meta.label_lower, entry__subject_id__in=[str(pk) for pk in ids]
    )


def _write(
    actor: models.Model | None, action: str, subjects: Iterable[models.Model], data: dict[str, object]
) -> list[AuditEntry]:
    return AuditEntry.objects.bulk_create(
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
    """Install the triggers that refuse any change to the log.

    This follows every migration, because SQLite drops them when it rebuilds a table.
    """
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
    """Drop the trigger that would stop SQLite from emptying the log, which it does by deleting rows."""
    if connections[using].vendor == "sqlite":
        with connections[using].cursor() as cursor:
            cursor.execute("DROP TRIGGER IF EXISTS audit_no_delete")
