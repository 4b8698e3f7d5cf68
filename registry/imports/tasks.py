"""Previews and imports uploaded files in the worker.

The job's row says what work remains, so a task's message may be lost or repeated.
"""

import logging
import time
from collections import Counter
from datetime import timedelta
from typing import Any

from celery import shared_task
from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import override
from more_itertools import chunked

from common.background import queue_after_commit
from common.disk import DiskFull, is_disk_full
from common.errors import Refused
from registry.cards.issuing import PAUSE_SECONDS, refresh_stale
from registry.imports.access import permitted_options
from registry.imports.findings import Options
from registry.imports.pipeline import ImportListener, ImportPipeline
from registry.imports.planning.plan import Plan
from registry.imports.publishing import discard_abandoned
from registry.imports.reading.records_file import read_records
from registry.imports.reporting import stored_rows
from registry.imports.reporting.report import ImportReport, first_questions, refusal_report
from registry.imports.reporting.row_list import rows_of
from registry.models import ImportJob
from registry.organisations.sheets.uploading import discard_old_sheets
from registry.services import files

CLAIM = timedelta(minutes=5)
KEPT_FOR = timedelta(days=7)
MOST_ATTEMPTS = 3
LONGEST_LIST = 1000

logger = logging.getLogger(__name__)
Status = ImportJob.Status


class _JobTakenOver(Exception):
    """The job was discarded, or another worker has taken it over."""


class _JobAttempt(ImportListener):
    """One worker's attempt at a job, which saves its progress in the job's row."""

    def __init__(self, job: ImportJob) -> None:
        self.job = job
        self._plan: Plan | None = None

    def save(self, **changes: Any) -> None:
        """Save changes and renew the claim on the job, or raise `_JobTakenOver` if it is no longer ours."""
        mine = ImportJob.objects.filter(pk=self.job.pk, status=self.job.status, attempts=self.job.attempts)
        if not mine.update(claimed_until=timezone.now() + CLAIM, **changes):
            raise _JobTakenOver
        self.job.status = changes.get("status", self.job.status)

    def planned(self, plan: Plan) -> None:
        self._plan = plan

    def keep_rows(self) -> None:
        """Replace the rows of the preview, in short transactions that check that the job is still ours."""
        self.job.row_groups.all().delete()
        for number, rows in enumerate(
            chunked(rows_of(self._plan), stored_rows.GROUP_SIZE) if self._plan else ()
        ):
            with transaction.atomic():
                self.save()
                self.job.row_groups.create(
                    number=number, rows=rows, counts=Counter(row["status"] for row in rows)
                )

    def progress(self, share: float) -> None:
        self.save(percent=15 + round(60 * share))
        if share < 1:
            time.sleep(PAUSE_SECONDS)

    def following_up(self, share: float) -> None:
        self.save(percent=75 + round(24 * share))

    def published(self, report: ImportReport) -> None:
        permitted_options(self.job.owner, Options(**self.job.options), verify=self.job.verify)
        self.save(status=Status.FINISHING, percent=75, **_shortened(report))

    def do(self) -> None:
        """Do what the job's status asks for: make a preview, import, or finish after a crash."""
        job = self.job
        if job.status == Status.FINISHING:
            refresh_stale()
            self.finish()
            return
        if job.attempts > MOST_ATTEMPTS:
            raise Refused(
                _("The import was interrupted each time, and nothing was added. Try a smaller file.")
            )
        options = permitted_options(job.owner, Options(**job.options), verify=job.verify)
        self.save(percent=5)
        with job.source.open("rb") as file:
            reading = read_records(file.read(), options, timezone.localdate())
        self.save(percent=70 if job.status == Status.READING else 15)
        work = ImportPipeline(reading, options, job.source_name, job.owner, job.owner if job.verify else None)
        report = work.preview(self) if job.status == Status.READING else work.run(self)
        if job.status == Status.READING or report["errors"]:
            self.keep_rows()
            self.save(status=Status.READY, percent=0, **_shortened(report))
        else:
            self.finish(**_shortened(report))

    @transaction.atomic
    def finish(self, **changes: Any) -> None:
        self.save(status=Status.DONE, percent=100, source="", **changes)
        self.job.row_groups.all().delete()
        files.discard(self.job.source.name)

    def give_up(self, reason: str) -> None:
        """Put the job back to its preview with an error. The sweep finishes one that is published."""
        ours = ImportJob.objects.filter(pk=self.job.pk, attempts=self.job.attempts)
        unpublished = ours.filter(status__in=[Status.READING, Status.IMPORTING])
        unpublished.update(status=Status.READY, percent=0, **_shortened(refusal_report(reason)))


@shared_task
def work_on_import(job_id: int) -> None:
    """Claim an upload and do its next step, unless another worker has it."""
    now = timezone.now()
    unclaimed = ImportJob.objects.filter(pk=job_id, status__in=ImportJob.WORKING, claimed_until__lte=now)
    with transaction.atomic():
        if not unclaimed.update(claimed_until=now + CLAIM, attempts=F("attempts") + 1):
            return
        work = _JobAttempt(ImportJob.objects.select_related("owner").get(pk=job_id))
    with override(work.job.owner.reading_language):
        try:
            work.do()
        except _JobTakenOver:
            logger.info("Import %s was discarded or taken over.", job_id)
        except Refused as refusal:
            work.give_up(refusal.detail)
        except Exception as error:
            unknown = _("Something went wrong on our side, and nothing was added. Try again.")
            work.give_up(DiskFull().detail if is_disk_full(error) else unknown)
            raise


@shared_task
def sweep_imports() -> None:
    """Restart the uploads whose worker died, and delete old uploads and abandoned rows."""
    now = timezone.now()
    for pk in ImportJob.objects.filter(status__in=ImportJob.WORKING, claimed_until__lte=now).values_list(
        "pk", flat=True
    ):
        queue_after_commit(work_on_import, pk)
    ImportJob.objects.filter(created_at__lt=now - KEPT_FOR).exclude(status__in=ImportJob.WORKING).delete()
    discard_abandoned()
    discard_old_sheets()


def _shortened(report: ImportReport) -> dict[str, Any]:
    """Return a job's `report`, with its lists cut, and `totals`. Questions that stop it come first."""
    lists = {name: value for name, value in report.items() if isinstance(value, list)}
    return {
        "report": {
            **report,
            **{name: value[:LONGEST_LIST] for name, value in lists.items()},
            "questions": first_questions(report["questions"], LONGEST_LIST),
        },
        "totals": {name: len(value) for name, value in lists.items()},
    }
