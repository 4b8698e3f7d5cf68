"""The batch that groups the rows of one import, and hides them until it is published."""

from typing import Self, TypeVar

from django.db import models
from django.utils import timezone

from accounts.models import User
from registry.models.search_columns import FoldedQuerySet

M = TypeVar("M", bound=models.Model)


class Batch(models.Model):
    """The rows of one import. They are written in short transactions, and all appear when it is published."""

    class Status(models.TextChoices):
        STAGED = "staged"
        PUBLISHED = "published"

    created_by = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    source_name = models.CharField(max_length=255, blank=True)
    status = models.CharField(max_length=10, choices=Status, default=Status.STAGED)

    class Meta:
        verbose_name_plural = "batches"

    def __str__(self) -> str:
        return self.source_name or f"Import {self.pk}"


class BatchedQuerySet(FoldedQuerySet[M]):
    def live(self) -> Self:
        """Leave out the rows of unpublished imports. Everything but the importer reads through this."""
        return self.filter(models.Q(batch=None) | models.Q(batch__status=Batch.Status.PUBLISHED))
