"""The audit log's tables, and base classes for rows that never change or that pages follow."""

from collections.abc import Sequence
from typing import Any, NoReturn, TypeVar

from django.conf import settings
from django.db import models
from django.utils import timezone

from common.db.plain_sql import places_for, save_fields, select
from common.push.publishing import announce

M = TypeVar("M", bound=models.Model)


class ImmutableError(Exception):
    """Code tried to rewrite history."""


class ImmutableQuerySet(models.QuerySet[M]):
    def update(self, **kwargs: Any) -> NoReturn:
        raise ImmutableError(f"A {self.model._meta.verbose_name} cannot be changed.")

    def delete(self) -> NoReturn:
        raise ImmutableError(f"A {self.model._meta.verbose_name} cannot be deleted.")


class Immutable(models.Model):
    """A row that is written once. It holds ids and numbers, so that people's names can be withdrawn."""

    objects = ImmutableQuerySet.as_manager()

    class Meta:
        abstract = True

    def save(self, *args: Any, **kwargs: Any) -> None:
        if not self._state.adding:
            raise ImmutableError(f"A {self._meta.verbose_name} cannot be changed.")
        super().save(*args, **kwargs)

    def delete(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise ImmutableError(f"A {self._meta.verbose_name} cannot be deleted.")


class Versioned(models.Model):
    """A row whose every change raises its version, and is announced to the streams that follow it."""

    version = models.PositiveIntegerField(default=1, help_text="Rises whenever a page would look different.")

    class Meta:
        abstract = True

    @classmethod
    def is_current(cls, pk: int, version: str) -> bool:
        """Return whether the row is still at this version, which is all that most polls need to ask."""
        rows = select(f"SELECT version FROM {cls._meta.db_table} WHERE id = %s", pk)
        return any(str(current) == version for (current,) in rows)

    @classmethod
    def versions(cls, pks: Sequence[int]) -> dict[int, int]:
        """Return the version of each of these rows that exists."""
        return dict(
            select(f"SELECT id, version FROM {cls._meta.db_table} WHERE id IN ({places_for(pks)})", *pks)
        )

    def save_change(self, **fields: Any) -> None:
        """Write these fields of a locked row, and announce the change under the model's name."""
        self.save_unannounced(**fields)
        announce(str(self._meta.model_name), self.pk)

    def save_unannounced(self, **fields: Any) -> None:
        """Write a change that another is about to follow, so that pages are not drawn for both."""
        self.version += 1
        for name, value in fields.items():
            setattr(self, name, value)
        save_fields(self, "version", *fields)


class AuditEntry(Immutable):
    """One decision. Triggers in the database refuse any change to it: see `common.audit`."""

    at = models.DateTimeField(default=timezone.now)
    actor = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    action = models.CharField(max_length=60)
    subject_type = models.CharField(max_length=60)
    subject_id = models.CharField(max_length=60)
    data = models.JSONField(default=dict)

    class Meta:
        verbose_name_plural = "audit log"
        indexes = [models.Index(fields=["subject_type", "subject_id"])]

    def __str__(self) -> str:
        return f"{self.action}: {self.subject_type} {self.subject_id}"


class AuditReason(models.Model):
    """The reason given for a decision. It may name people, so it is kept outside the log."""

    entry = models.OneToOneField(AuditEntry, models.PROTECT, primary_key=True, related_name="reason")
    text = models.TextField()

    def __str__(self) -> str:
        return self.text
