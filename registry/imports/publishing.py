"""Writes an import's plan to the database.

The rows are first staged, unseen and in short transactions. Publishing their batch shows them all at once.
"""

from collections.abc import Callable, Iterable
from datetime import timedelta
from itertools import islice

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext
from more_itertools import chunked

from accounts.models import User
from accounts.news.outbox import Item, announce_all
from common import audit
from common.errors import Conflict, Refused
from registry import notifications
from registry.cards.issuing import lock_profiles, mark_stale
from registry.cards.rises import RECENT
from registry.enums import WAITING, Cause, Status
from registry.imports.planning.people import ImportedFighter
from registry.imports.planning.plan import Addition, Plan
from registry.matching.people import IDS_A_QUERY
from registry.models import Batch, ExternalRef, Profile, RecordEntry, SeparateBouts, Title
from registry.services import mentions
from registry.services.access import require_reviewer
from registry.services.decisions import announce_recent_results
from registry.services.verifying import verify

ROWS_A_TRANSACTION = 500
ABANDONED_AFTER = timedelta(hours=6)


class PlanOutOfDate(Conflict):
    """The records of the plan's people changed after it was made."""


class Publication:
    """The writing of one plan: call `stage`, then `publish`, then `verify_some` until nothing remains."""

    def __init__(self, plan: Plan, source_name: str, user: User | None, verifier: User | None) -> None:
        self._plan, self._user, self._verifier = plan, user, verifier
        self._fighters = plan.fighters
        self._ids = {fighter: fighter.profile_id for fighter in self._fighters if fighter.profile_id}
        self._existing = set(self._ids.values())
        self._to_verify = dict(plan.waiting)
        self._corrections: dict[int, int] = {}
        self._separate: list[tuple[int, int]] = []
        self._entry_ids = dict.fromkeys((proposal.identified.bout.line for proposal in plan.titles), 0)
        self.stale_profiles: set[int] = set()
        self.verified = 0
        self.batch = Batch.objects.create(created_by=user, source_name=source_name[:255])

    def stage(self, progress: Callable[[float], None]) -> None:
        """Write the new profiles, entries and titles where nobody sees them yet."""
        given_a_bout = {fighter for addition in self._plan.additions for fighter in addition.identified[1:]}
        newcomers = [f for f in self._fighters if not f.profile_id and f in given_a_bout]
        total, done = len(newcomers) + len(self._plan.additions), 0
        for fighters in chunked(newcomers, ROWS_A_TRANSACTION):
            self._stage_profiles(fighters)
            done += len(fighters)
            progress(done / total)
        for additions in chunked(self._plan.additions, ROWS_A_TRANSACTION):
            self._stage_entries(additions)
            done += len(additions)
            progress(done / total)
        for proposals in chunked(self._plan.titles, ROWS_A_TRANSACTION):
            Title.objects.bulk_create(
                Title(
                    profile_id=self._ids[fighter],
                    name=name,
                    discipline=bout.discipline,
                    entry_id=entry_id or self._entry_ids[bout.line],
                    year=bout.date.year,
                    month=bout.date.month,
                    day=bout.date.day,
                    submitted_by=self._user,
                    batch=self.batch,
                )
                for (bout, fighter, _), name, entry_id in proposals
            )

    @transaction.atomic
    def _stage_profiles(self, fighters: list[ImportedFighter]) -> None:
        profiles = Profile.objects.bulk_create(Profile(name=f.name, batch=self.batch) for f in fighters)
        self._ids |= {fighter: profile.pk for fighter, profile in zip(fighters, profiles, strict=True)}
        ExternalRef.objects.bulk_create(
            ExternalRef(profile_id=self._ids[f], ref=f.ref) for f in fighters if f.ref
        )

    def _stage_entries(self, additions: list[Addition]) -> None:
        entries = RecordEntry.objects.bulk_create(self._entry(addition) for addition in additions)
        for addition, entry in zip(additions, entries, strict=True):
            line = addition.identified.bout.line
            if line in self._entry_ids:
                self._entry_ids[line] = entry.pk
            self._separate += [(pk, entry.pk) for pk in self._separate_from(addition)]
            if addition.corrects:
                self._corrections[addition.corrects] = entry.pk
            if entry.status == Status.VERIFIED:
                self.verified += 1
                self.stale_profiles.update(entry.profile_ids)
            elif addition.may_be_verified:
                self._to_verify[entry.pk] = line

    def _separate_from(self, addition: Addition) -> set[int]:
        """Return the entries that this row was said not to be.

        Only a reviewer's answer counts, since it keeps the pair off the list of likely doubles.
        """
        line = addition.identified.bout.line
        return self._plan.separate_from.get(line, set()) if addition.may_be_verified else set()

    def _entry(self, addition: Addition) -> RecordEntry:
        bout, fighter, opponent = addition.identified
        # An opponent who is only a name may have told of the bout too, which `verify` looks into.
        verified = addition.may_be_verified and (opponent is not None or not bout.opponent.name)
        return RecordEntry(
            fighter_id=self._ids[fighter],
            opponent_id=self._ids[opponent] if opponent else None,
            opponent_name=bout.opponent.name,
            year=bout.date.year,
            month=bout.date.month,
            day=bout.date.day,
            result=bout.result,
            kind=bout.kind,
            method=bout.method,
            method_text=bout.method_text,
            round=bout.round,
            time=bout.time,
            event=bout.event,
            location=bout.location,
            notes=bout.notes,
            discipline=bout.discipline,
            bout_class=bout.bout_class,
            from_both_sides=addition.is_rematch,
            batch_id=self.batch.pk,
            submitted_by_id=self._user.pk if self._user else None,
            submitted_at=self.batch.created_at,
            status=Status.VERIFIED if verified else Status.PENDING,
            decided_by_id=self._verifier.pk if verified and self._verifier else None,
            decided_at=self.batch.created_at if verified else None,
        )

    @transaction.atomic
    def publish(self) -> None:
        """Make the staged rows visible, or raise `PlanOutOfDate` if the plan is out of date."""
        # Every import that is about to be published is among these, so they take turns.
        list(Batch.objects.select_for_update(no_key=True).filter(status=Batch.Status.STAGED).order_by("pk"))
        keepers = {}
        for ids in chunked(sorted(self._existing), IDS_A_QUERY):
            for pk, profile in lock_profiles(ids).items():
                if profile.merged_into_id:
                    raise PlanOutOfDate(
                        gettext("%(name)s was merged into another profile meanwhile.") % {"name": profile}
                    )
                keepers[pk] = profile.keeper_id
        self._check_records_are_unchanged()
        if self._verifier:
            require_reviewer(self._verifier, self.stale_profiles)
        Batch.objects.filter(pk=self.batch.pk).update(status=Batch.Status.PUBLISHED)
        ExternalRef.objects.bulk_create(
            [ExternalRef(profile_id=self._ids[f], ref=f.ref) for f in self._fighters if f.needs_ref],
            ignore_conflicts=True,
        )
        self._offer_corrections()
        mentions.hide_in_batch(self.batch)
        SeparateBouts.objects.bulk_create(
            SeparateBouts(first_id=old, second_id=new) for old, new in self._separate
        )
        for ids in chunked(self.stale_profiles, IDS_A_QUERY):
            mark_stale(Profile.objects.filter(pk__in=ids), Cause.IMPORTED)
        audit.record(
            self._verifier or self._user,
            "import.published",
            self.batch,
            entries=len(self._plan.additions),
            verified=self.verified,
            titles=len(self._plan.titles),
            separate_bouts=len(self._separate),
        )
        announce_all(
            Item(notifications.BOUTS_IMPORTED, Profile(pk=pk), [keepers[pk]], {})
            for pk in self.stale_profiles
            if keepers.get(pk)
        )
        announce_recent_results(self._verified_in_recent_years())
        self.verify_some()

    def _verified_in_recent_years(self) -> Iterable[RecordEntry]:
        entries = RecordEntry.objects.filter(batch=self.batch, status=Status.VERIFIED)
        return entries.filter(year__gte=(timezone.localdate() - RECENT).year).only(
            "year", "month", "day", "kind"
        )

    def _check_records_are_unchanged(self) -> None:
        """Raise `PlanOutOfDate` if its people have gained a profile, a bout or a title meanwhile."""
        plan = self._plan
        published = Batch.objects.filter(status=Batch.Status.PUBLISHED).values_list("pk", flat=True)
        since = set(published) - plan.published_before
        names = {name for fighter in self._fighters for name in fighter.names}
        entries = RecordEntry.objects.filter(
            Q(batch__in=since) | Q(batch=None, pk__gt=plan.last_entry_before)
        )
        new_names = Profile.objects.filter(batch__in=since).values_list("search_name", flat=True)
        new_holders = Title.objects.filter(batch__in=since).values_list("profile", flat=True)
        if (
            not names.isdisjoint(new_names)
            or any(not self._existing.isdisjoint(pair) for pair in entries.values_list("fighter", "opponent"))
            or not self._existing.isdisjoint(new_holders)
            or RecordEntry.objects.filter(batch=self.batch).count() != len(plan.additions)
        ):
            raise PlanOutOfDate(gettext("These fighters' records changed during the import. Try it again."))

    def _offer_corrections(self) -> None:
        """Make each disagreeing row an edit, so that verifying it replaces the bout instead of adding one."""
        for old, new in self._corrections.items():
            if not RecordEntry.objects.filter(replaces=old, status__in=WAITING).exists():
                RecordEntry.objects.filter(pk=new).update(replaces=old)

    def verify_some(self) -> bool:
        """Verify a transaction's worth of the waiting entries, and say whether any remain."""
        lines = {pk: self._to_verify.pop(pk) for pk in list(islice(self._to_verify, ROWS_A_TRANSACTION))}
        if lines and self._verifier:
            self._verify(self._verifier, list(RecordEntry.objects.filter(pk__in=lines).order_by("pk")), lines)
        return bool(self._to_verify)

    def _verify(self, verifier: User, entries: list[RecordEntry], lines: dict[int, int]) -> None:
        """Verify the entries, and warn of each one that is refused.

        `verify` takes all or none, so the list is halved until the few that it refuses are found.
        """
        try:
            verify(verifier, entries)
        except Refused as refusal:
            if len(entries) == 1:
                self._plan.findings.warn(
                    lines[entries[0].pk], gettext("Not verified: %(reason)s") % {"reason": refusal.detail}
                )
            else:
                self._verify(verifier, entries[: len(entries) // 2], lines)
                self._verify(verifier, entries[len(entries) // 2 :], lines)
        else:
            self.verified += len(entries)


def discard(batch: Batch) -> None:
    """Delete the rows of an import that was never published."""
    staged = Batch.objects.select_for_update(no_key=True).filter(pk=batch.pk, status=Batch.Status.STAGED)
    for model in (Title, RecordEntry, Profile):
        for ids in chunked(
            list(model.objects.filter(batch=batch).values_list("pk", flat=True)), ROWS_A_TRANSACTION
        ):
            with transaction.atomic():
                if not staged.first():
                    return
                model.objects.filter(pk__in=ids).delete()
    Batch.objects.filter(pk=batch.pk, status=Batch.Status.STAGED).delete()


def discard_abandoned() -> None:
    """Clear away what an import that was killed had staged."""
    long_ago = timezone.now() - ABANDONED_AFTER
    for batch in Batch.objects.filter(status=Batch.Status.STAGED, created_at__lt=long_ago):
        discard(batch)
