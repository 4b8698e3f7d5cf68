"""Runs an import from start to finish: plans it, publishes it and refreshes the fighters' cards."""

import time
from contextlib import suppress
from dataclasses import dataclass

from django.db import transaction
from django.utils import timezone
from more_itertools import chunked

from accounts.models import User
from registry.cards.issuing import BATCH_SIZE, PAUSE_SECONDS, refresh, refresh_stale
from registry.imports.findings import Options
from registry.imports.planning.plan import Plan, make_plan
from registry.imports.publishing import PlanOutOfDate, Publication, discard
from registry.imports.reading.records_file import RecordsFile
from registry.imports.reporting.report import ImportReport, remarks_in_order, report_of
from registry.models import Profile
from registry.services.access import require_reviewer

ATTEMPTS = 3


class ImportListener:
    """Is told of each step of an import. Raising before the import is published calls it off."""

    def planned(self, plan: Plan) -> None:
        """Receive each plan, before anything is written."""

    def progress(self, share: float) -> None:
        """Receive the share of the rows that are staged, from 0 to 1."""

    def following_up(self, share: float) -> None:
        """Receive the share that is done of the work after publishing, from 0 to 1."""

    def published(self, report: ImportReport) -> None:
        """Receive the report, inside the transaction that publishes."""


@dataclass(frozen=True)
class ImportPipeline:
    """Previews or imports a file that has been read.

    The caller checks who may import what. Who may verify is checked here.
    """

    reading: RecordsFile
    options: Options
    source_name: str = ""
    user: User | None = None
    verifier: User | None = None

    def preview(self, listener: ImportListener | None = None, *, dry_run: bool = False) -> ImportReport:
        """Return the report that importing would give, and write nothing.

        A dry run is the last step, so it does not insist on answers that change nothing in the report.
        """
        self._check_verifier()
        plan = make_plan(self.reading, self.options, self.verifier, dry_run=dry_run)
        (listener or ImportListener()).planned(plan)
        return report_of(plan, timezone.localdate())

    def run(self, listener: ImportListener | None = None) -> ImportReport:
        """Import everything, or nothing if the report has errors."""
        self._check_verifier()
        for _ in range(ATTEMPTS - 1):
            # Someone else got in first, perhaps with the same file. A new plan finds their bouts.
            with suppress(PlanOutOfDate):
                return self._attempt(listener or ImportListener())
        return self._attempt(listener or ImportListener())

    def _check_verifier(self) -> None:
        if self.verifier:
            require_reviewer(self.verifier)

    def _attempt(self, listener: ImportListener) -> ImportReport:
        plan, today = make_plan(self.reading, self.options, self.verifier), timezone.localdate()
        listener.planned(plan)
        report = report_of(plan, today)
        if report["errors"]:
            return report
        if plan.additions or plan.titles or plan.waiting or any(f.needs_ref for f in plan.fighters):
            publication = Publication(plan, self.source_name, self.user, self.verifier)
            try:
                publication.stage(listener.progress)
                with transaction.atomic():
                    publication.publish()
                    listener.published(report)
            except (Exception, KeyboardInterrupt):
                discard(publication.batch)
                raise
            _follow_up(publication, listener)
            report["verified"], report["warnings"] = (
                publication.verified,
                remarks_in_order(plan.findings.warnings),
            )
        refresh_stale()
        return report


def _follow_up(publication: Publication, listener: ImportListener) -> None:
    """Verify what still waits and recompute the cards. After a crash, a rerun and the sweep do the rest."""
    while publication.verify_some():
        listener.following_up(0)
        time.sleep(PAUSE_SECONDS)
    groups = list(chunked(sorted(publication.stale_profiles), BATCH_SIZE))
    for done, profile_ids in enumerate(groups):
        if done:
            listener.following_up(done / len(groups))
            time.sleep(PAUSE_SECONDS)
        refresh(
            Profile.objects.filter(pk__in=profile_ids).exclude(stale_because="").values_list("pk", flat=True)
        )
