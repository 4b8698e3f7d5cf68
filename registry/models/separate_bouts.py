"""The model that remembers which likely doubles a reviewer found to be two real bouts."""

from django.db import models
from django.db.models import F, Q

from registry.models.careers import RecordEntry


class SeparateBouts(models.Model):
    """A reviewer's word that two entries which look like one fight are two. The audit log says whose."""

    first = models.ForeignKey(RecordEntry, models.CASCADE, related_name="+", db_index=False)
    second = models.ForeignKey(RecordEntry, models.CASCADE, related_name="+")

    class Meta:
        verbose_name_plural = "separate bouts"
        constraints = [
            models.UniqueConstraint(fields=["first", "second"], name="separate_bouts_once"),
            models.CheckConstraint(condition=Q(first__lt=F("second")), name="separate_bouts_in_order"),
        ]

    def __str__(self) -> str:
        return f"Entries {self.first_id} and {self.second_id}"
