"""Writes a sheet of results into its fighters' records, and takes it out again.

Each bout becomes one verified entry on both records. Whatever a fighter had for it gives way to that entry,
and comes back if the sheet is revoked. The callers check who may do either.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence

from django.utils.translation import gettext as _

from accounts.models import User
from accounts.news.kinds import Kind
from accounts.news.outbox import Item, announce_all
from common import audit
from common.errors import Conflict
from games.trading.enums import Tier
from registry.cards.issuing import lock_profiles
from registry.careers.title_wins import is_win_for
from registry.enums import STANDING, BoutKind, Cause, Protection, SiteReason, Status
from registry.imports.findings import Findings
from registry.models import Profile, RecordEntry, Show, ShowBout, ShowCorner, ShowSheet, Submission, Title
from registry.models.shows import BOUT_FACTS, SheetKind, SheetStatus
from registry.models.submissions import of_kind, profile_ids_of
from registry.services.decisions import ReviewDecision
from registry.services.duplicates import record_as_separate
from registry.services.mentions import hide_withdrawn_names
from registry.services.titles import link_titles, update_titles_won_in
from registry.services.verifying import supersede_entry
from registry.shows import notifications, questions
from registry.shows.joined_entries import restore_joined

_LOCATION_LENGTH = 200


class _Decision(ReviewDecision):
    """A decision on a show's entries, by somebody who need not be a reviewer. It has news of its own."""

    def __init__(self, actor: User) -> None:
        super().__init__(actor, [], [])

    def _authorise(self, concerned: Collection[int]) -> None:
        """Check nothing, since the show's services have checked who may do this."""

    def announce(self, submissions: Sequence[Submission], status: Status, reason: str = "") -> None:
        self.submissions += submissions
        super().announce(of_kind(Title, submissions), status, reason)


def people_in(sheets: Iterable[ShowSheet]) -> set[int]:
    """Return the ids of everybody on these sheets who has a profile, or has been given one of their bouts."""
    corners = ShowCorner.objects.filter(bout__sheet__in=list(sheets))
    rows = corners.values_list("profile", "bout__entry__fighter", "bout__entry__opponent")
    return {pk for row in rows for pk in row if pk}


def published_results(show: Show) -> ShowSheet | None:
    return show.sheets.filter(kind=SheetKind.RESULTS, status=SheetStatus.PUBLISHED).first()


class Approval:
    """The writing of one waiting sheet, in place of the show's earlier results.

    `write` always goes through. If that leaves an error in `findings`, roll the transaction back.
    """

    def __init__(self, actor: User, sheet: ShowSheet, findings: Findings) -> None:
        self._actor, self._sheet, self._findings = actor, sheet, findings
        self._earlier = published_results(sheet.show)
        self._old = self._earlier.bouts_with_corners() if self._earlier else []
        self.bouts = sheet.bouts_with_corners()
        self._corners = [corner for bout in self.bouts for corner in bout.corners.all()]
        self._chosen = questions.identify(sheet.show, self._corners, findings)
        self.people = {*filter(None, self._chosen.values()), *people_in(filter(None, [self._earlier]))}
        """The ids of the people already on record whose records may change."""
        self._profiles = lock_profiles(self.people)
        if any(self._profiles[pk].merged_into_id for pk in self.people):
            raise Conflict(_("One of its fighters was merged meanwhile. Look again."), code="merged")
        self.joined: defaultdict[ShowBout, list[RecordEntry]] = defaultdict(list)

    def write(self) -> None:
        sheet, decision = self._sheet, _Decision(self._actor)
        if not self._give_profiles(decision):
            return
        changed, dropped = self._carry_over()
        link_titles(_own_entries(dropped))
        gone, restored = _take_back(decision, dropped, Status.SUPERSEDED, SiteReason.SHOW_CORRECTED)
        earlier = {*(entry.pk for entry in restored), *(bout.entry_id for bout in dropped if bout.entry_id)}
        entries = self._add_entries(decision, changed, earlier)
        _move_titles(decision, gone, [*entries, *restored])
        update_titles_won_in(decision, entries)
        hide_withdrawn_names([*entries, *restored])
        decision.affects(entries, Cause.BOUT_CORRECTED if self._earlier else Cause.BOUT_VERIFIED)
        if self._earlier:
            ShowSheet.objects.filter(pk=self._earlier.pk).update(status=SheetStatus.SUPERSEDED)
        sheet.status = SheetStatus.PUBLISHED
        sheet.save()
        Show.objects.filter(pk=sheet.show_id).update(**sheet.details)
        _tell(notifications.RESULT_TAKEN_BACK, sheet.show, gone, but=profile_ids_of(entries))
        _tell(notifications.RESULT, sheet.show, entries)
        decision.finish()
        self._note_rises()

    def _give_profiles(self, decision: ReviewDecision) -> bool:
        """Give each corner its profile, and say whether every bout then has two different fighters."""
        profiles = {number: self._profiles[pk] for number, pk in self._chosen.items() if pk}
        for corner in self._corners:
            if corner.person not in profiles:
                protection = Protection.HIDDEN if corner.is_child else ""
                profiles[corner.person] = Profile.objects.create(name=corner.name, protection=protection)
                audit.record(self._actor, "profile.created", profiles[corner.person])
            corner.profile = profile = profiles[corner.person]
            asked = self._findings.questions.get(questions.child_key(corner))
            if asked and asked.answer == "yes" and not profile.is_protected:
                profile.protection = Protection.HIDDEN
                profile.save(update_fields=["protection"])
                decision.affects_people([profile.pk], Cause.PROFILE_CHANGED)
        for bout in self.bouts:
            if len(set(_profile_ids(bout))) == 1:
                message = _("Both corners of bout %(number)d are given one profile.")
                self._findings.refuse(None, message % {"number": bout.number})
                return False
        return True

    def _carry_over(self) -> tuple[list[ShowBout], list[ShowBout]]:
        """Hand on the entries of the bouts that a correction leaves alone.

        Return this sheet's other bouts, and the earlier sheet's.
        """
        if not self._earlier or self._earlier.details != self._sheet.details:
            return self.bouts, self._old
        changed, dropped = [], list(self._old)
        for bout in self.bouts:
            alike = (
                old for old in dropped if (old.facts, _profile_ids(old)) == (bout.facts, _profile_ids(bout))
            )
            if same := next(alike, None):
                dropped.remove(same)
                bout.entry, bout.owns_entry = same.entry, same.owns_entry
                bout.save()
                same.joined.update(bout=bout)
                ShowBout.objects.filter(pk=same.pk).update(entry=None, owns_entry=False)
            else:
                changed.append(bout)
        return changed, dropped

    def _add_entries(
        self, decision: ReviewDecision, bouts: list[ShowBout], earlier: set[int]
    ) -> list[RecordEntry]:
        entries = {bout: self._entry(bout) for bout in bouts}
        carried = {bout.entry_id for bout in self.bouts if bout.entry_id}
        on_record = questions.OnRecord(self._sheet.show, entries.values(), earlier)
        like = on_record.of_bouts(entries, carried, self._findings)
        evidence = list(self._sheet.evidence.all())
        for bout, entry in entries.items():
            standing = {other: same for other, same in like[bout].items() if other.status in STANDING}
            self.joined[bout] = [other for other, same in standing.items() if same]
            _fill_blanks(entry, self.joined[bout])
            entry.save()
            entry.evidence.add(*evidence)
            bout.entry, bout.owns_entry = entry, True
            bout.save()
            for other in self.joined[bout]:
                link_titles([other] if other.seen_by(entry.fighter_id).result != entry.result else [])
                decision.affects([other], Cause.BOUT_CORRECTED)
                supersede_entry(decision, other, entry, SiteReason.IN_ITS_SHOW)
            record_as_separate(self._actor, [(entry, other) for other, same in standing.items() if not same])
        decision.set_status(list(entries.values()), Status.VERIFIED)
        return list(entries.values())

    def _entry(self, bout: ShowBout) -> RecordEntry:
        sheet, (red, blue) = self._sheet, bout.corners.all()
        return RecordEntry(
            fighter=red.profile,
            opponent=blue.profile,
            year=sheet.date.year,
            month=sheet.date.month,
            day=sheet.date.day,
            event=sheet.name,
            location=sheet.place[:_LOCATION_LENGTH],
            submitted_by=sheet.sent_by,
            submitted_at=sheet.sent_at,
            **bout.facts,
        )

    def _note_rises(self) -> None:
        """Store the corners, each with any rise in tier. A correction keeps the earlier rises that hold."""
        earlier = {c.profile_id: c for bout in self._old for c in bout.corners.all() if c.tier_after}
        now = Profile.objects.in_bulk([corner.profile_id for corner in self._corners])
        for corner in self._corners:
            after, before = now[corner.profile_id], corner.profile
            assert before is not None
            if (rise := earlier.get(after.pk)) and after.tier_rank >= Tier(rise.tier_after).rank:
                corner.tier_before, corner.tier_after = rise.tier_before, rise.tier_after
            elif after.tier_rank > before.tier_rank:
                corner.tier_before, corner.tier_after = before.tier, after.tier
        ShowCorner.objects.bulk_update(self._corners, ["profile", "tier_before", "tier_after"])


def revoke_sheets(actor: User, sheets: Sequence[ShowSheet], reason: str, *, with_titles: bool) -> None:
    """Take published sheets off their pages and off the records, and put back what they had replaced.

    `with_titles` also takes the titles that were added by hand and seem to have been won in them.
    """
    lock_profiles(people_in(sheets))
    decision = _Decision(actor)
    for sheet in sheets:
        bouts = sheet.bouts_with_corners()
        link_titles(_own_entries(bouts) if with_titles else [])
        gone, restored = _take_back(decision, bouts, Status.REVOKED, reason)
        _move_titles(decision, gone, restored)
        hide_withdrawn_names(restored)
        _tell(notifications.RESULT_TAKEN_BACK, sheet.show, gone)
        sheet.status, sheet.reason = SheetStatus.REVOKED, reason
        sheet.save()
        notifications.tell_managers(notifications.REVOKED, sheet.show)
    audit.record_each(actor, "sheet.revoked", sheets, reason=reason)
    decision.finish()


def _profile_ids(bout: ShowBout) -> list[int | None]:
    return [corner.profile_id for corner in bout.corners.all()]


def _own_entries(bouts: Iterable[ShowBout]) -> list[RecordEntry]:
    return [bout.entry for bout in bouts if bout.owns_entry and bout.entry and bout.entry.status in STANDING]


def _fill_blanks(entry: RecordEntry, others: Iterable[RecordEntry]) -> None:
    """Keep the method, round and time that a reviewer verified, where the sheet does not give them."""
    for other in others:
        agrees = other.seen_by(entry.fighter_id).result == entry.result and entry.method in ("", other.method)
        for field in BOUT_FACTS if agrees and other.status == Status.VERIFIED else ():
            setattr(entry, field, getattr(entry, field) or getattr(other, field))


def _take_back(
    decision: ReviewDecision, bouts: Sequence[ShowBout], status: Status, reason: str
) -> tuple[list[RecordEntry], list[RecordEntry]]:
    """Take these bouts' own entries off the records. Return them, and the entries that stand again."""
    gone, restored = [], []
    for bout in bouts:
        for entry in _own_entries([bout]):
            back = restore_joined(bout)
            # A revoked entry can be appealed, which would double one that has come back.
            decision.set_status([entry], Status.SUPERSEDED if back else status, reason)
            decision.set_status(list(entry.edits.waiting()), Status.SUPERSEDED, reason)
            gone.append(entry)
            restored += back
    ShowBout.objects.filter(pk__in=[bout.pk for bout in bouts]).update(entry=None, owns_entry=False)
    audit.record_each(decision.reviewer, "entry.restored", restored)
    cause = Cause.EVENT_REVOKED if status == Status.REVOKED else Cause.BOUT_CORRECTED
    decision.affects([*gone, *restored], cause)
    return gone, restored


def _move_titles(decision: ReviewDecision, gone: list[RecordEntry], heirs: list[RecordEntry]) -> None:
    """Link each title won in an entry that is gone to its holder's win among the heirs, or let it fall."""
    standing = list(RecordEntry.objects.standing().filter(pk__in=[heir.pk for heir in heirs]))
    for title in Title.objects.filter(entry__in=gone).select_related("entry"):
        wins = [heir for heir in standing if is_win_for(heir, title.profile_id)]
        same_two = (win for win in wins if title.entry and set(win.profile_ids) <= {*title.entry.profile_ids})
        if heir := next(same_two, None):
            Title.objects.filter(pk=title.pk).update(entry=heir)
    update_titles_won_in(decision, [*gone, *standing])


def _tell(kind: Kind[Show], show: Show, entries: Sequence[RecordEntry], but: Collection[int] = ()) -> None:
    """Tell each fighter who has an account of their own side of these bouts."""
    profiles = Profile.objects.in_bulk(profile_ids_of(entries) - set(but))
    announce_all(
        Item(
            kind,
            show,
            [profiles[pk].keeper_id],
            {
                "opponent": next((other for other in entry.profile_ids if other != pk), 0),
                "result": entry.seen_by(pk).result
                if entry.kind == BoutKind.CONTEST
                else notifications.NOT_COUNTED,
            },
        )
        for entry in entries
        for pk in entry.profile_ids
        if pk in profiles and profiles[pk].keeper_id
    )
