"""The models for an uploaded file of records and the rows of its preview."""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext, gettext_noop
from django.utils.translation import gettext_lazy as _

from accounts.models import User

PASTED = gettext_noop("Pasted text")
"""What is stored in place of a file's name, for a table that was pasted."""


def shown_source_name(stored: str) -> str:
    return gettext(PASTED) if stored == PASTED else stored


class ImportJob(models.Model):
    """An upload on its way from a preview to the record. Only whoever uploaded it sees it."""

    class Status(models.TextChoices):
        READING = "reading", _("Reading the file")
        READY = "ready", _("Waiting for you")
        IMPORTING = "importing", _("Importing")
        FINISHING = "finishing", _("Updating cards")
        DONE = "done", _("Imported")

    WORKING = (Status.READING, Status.IMPORTING, Status.FINISHING)

    owner = models.ForeignKey(User, models.CASCADE, related_name="+")
    source = models.FileField(blank=True)
    """The uploaded file, which is deleted once it is imported."""
    source_name = models.CharField(max_length=255)
    options = models.JSONField(default=dict)
    """A `registry.imports.findings.Options`."""
    verify = models.BooleanField(default=False)
    status = models.CharField(max_length=10, choices=Status, default=Status.READING, db_index=True)
    percent = models.PositiveSmallIntegerField(default=0)
    report = models.JSONField(null=True, blank=True)
    """A `registry.imports.reporting.report.ImportReport`, with its longest lists cut."""
    totals = models.JSONField(default=dict)
    """The length of each of the report's lists before it was cut."""
    attempts = models.PositiveSmallIntegerField(default=0)
    """The number of tries at the present status. A worker that finds it changed has been replaced."""
    claimed_until = models.DateTimeField(default=timezone.now)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return shown_source_name(self.source_name)

    @property
    def is_working(self) -> bool:
        return self.status in self.WORKING


class ImportRows(models.Model):
    """Some consecutive rows of a preview. A large file's rows are too many to keep in its report."""

    job = models.ForeignKey(ImportJob, models.CASCADE, related_name="row_groups")
    number = models.PositiveIntegerField()
    """This group's place among the job's groups, counted from 0."""
    rows = models.JSONField()
    """A list of `registry.imports.reporting.row_list.RowData`."""
    counts = models.JSONField()
    """The number of these rows that have each status."""

    class Meta:
        verbose_name_plural = "import rows"
        constraints = [
            models.UniqueConstraint(fields=["job", "number"], name="import_rows_are_numbered_once")
        ]

    def __str__(self) -> str:
        return f"Group {self.number} of import {self.job_id}"
