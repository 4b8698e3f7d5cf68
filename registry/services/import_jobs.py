"""Starts, adjusts, confirms and discards uploads of fight records, for the pages and the API."""

from dataclasses import asdict, replace
from typing import Any

from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.services.lookup import lock_account
from common.background import queue_after_commit
from common.errors import Conflict, Refused
from common.names import tidy_name
from registry.imports.access import permitted_options
from registry.imports.findings import Options, merged_answers
from registry.imports.reading.records_file import LIMITS
from registry.imports.tasks import work_on_import
from registry.models import ImportJob
from registry.models.imports import PASTED
from registry.services import files
from tabular import text_as_file
from tabular.table import clean

MOST_UNFINISHED = 10


def jobs_of(user: User) -> QuerySet[ImportJob]:
    return ImportJob.objects.filter(owner=user)


def start(
    user: User, file: "UploadedFile[bytes] | None", text: str, options: Options, *, verify: bool = False
) -> ImportJob:
    """Keep a file or a pasted table, and have it read for a preview."""
    if bool(file) == bool(text.strip()):
        raise Refused(_("Choose a file or paste a table, and not both."), code="invalid")
    options = permitted_options(user, options, verify=verify)
    _require_a_free_place(user)
    data = file.read(LIMITS.bytes + 1) if file else text_as_file(text)
    LIMITS.check_size(len(data))
    # The file is written first, so that no lock is held meanwhile.
    source = files.store("imports", data, "")
    with transaction.atomic():
        lock_account(user)
        _require_a_free_place(user)
        job = ImportJob.objects.create(
            owner=user,
            source=source,
            source_name=tidy_name(clean(file.name or ""))[:255] if file else PASTED,
            options=asdict(options),
            verify=verify,
        )
    queue_after_commit(work_on_import, job.pk)
    return job


def _require_a_free_place(user: User) -> None:
    if jobs_of(user).exclude(status=ImportJob.Status.DONE).count() >= MOST_UNFINISHED:
        raise Conflict(
            _("You have %(most)s unfinished imports. Confirm or discard one first.")
            % {"most": MOST_UNFINISHED},
            code="too_many_imports",
        )


def options_of(job: ImportJob) -> Options:
    return Options(**job.options)


@transaction.atomic
def adjust(job: ImportJob, options: Options, *, verify: bool) -> None:
    """Preview again. New answers are added to the earlier ones, and an empty one takes its key back."""
    _lock_ready(job)
    answers = merged_answers(options_of(job).answers, options.answers)
    job.options = asdict(permitted_options(job.owner, replace(options, answers=answers), verify=verify))
    job.verify = verify
    _queue(job, ImportJob.Status.READING)


@transaction.atomic
def confirm(job: ImportJob) -> None:
    """Import what the preview showed. Confirming again has no effect."""
    _lock(job)
    if job.status in (ImportJob.Status.IMPORTING, ImportJob.Status.FINISHING, ImportJob.Status.DONE):
        return
    _lock_ready(job)
    permitted_options(job.owner, options_of(job), verify=job.verify)
    if errors := (job.report or {}).get("errors"):
        raise Refused(
            _("This cannot be imported yet. %(reason)s") % {"reason": errors[0]["reason"]}, code="unsettled"
        )
    _queue(job, ImportJob.Status.IMPORTING)


@transaction.atomic
def discard(job: ImportJob) -> None:
    """Forget the upload. One under way is called off, and bouts that were imported stay."""
    _lock(job)
    job.delete()


def _lock(job: ImportJob) -> None:
    try:
        job.refresh_from_db(from_queryset=ImportJob.objects.select_for_update())
    except ImportJob.DoesNotExist:
        raise Conflict(_("This import has been discarded.")) from None


def _lock_ready(job: ImportJob) -> None:
    """Lock the job, and refuse unless its preview is ready."""
    _lock(job)
    if job.status != ImportJob.Status.READY:
        if job.is_working:
            message = _("This import is under way, so it cannot be changed or confirmed now.")
        else:
            message = _("This import is over, so it cannot be changed or confirmed now.")
        raise Conflict(message, code="wrong_status")


def _queue(job: ImportJob, status: ImportJob.Status) -> None:
    """Give the job its next status, and have the worker take it up."""
    job.status, job.percent, job.attempts, job.claimed_until = status, 0, 0, timezone.now()
    job.save()
    queue_after_commit(work_on_import, job.pk)


def delete_upload(instance: ImportJob, **kwargs: Any) -> None:
    """Delete a job's file when the job is discarded, swept away or deleted with its owner's account."""
    files.discard(instance.source.name)
