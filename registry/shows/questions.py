"""Asks the reviewer what a sheet of results leaves open: who a fighter is, and whether two bouts are one.

A trusted promoter's sheet counts by itself only if nothing here is asked.
"""

from collections import defaultdict
from collections.abc import Collection

from django.db.models import Q
from django.utils.translation import gettext as _

from registry.enums import STANDING, BoutKind, FightResult, Status, status_in_a_sentence
from registry.imports.findings import Findings
from registry.imports.planning.people import NEW
from registry.matching.one_to_one import BoutIndex, Pair
from registry.matching.people import summary_of
from registry.matching.same_bout import BoutFacts
from registry.matching.stored_entries import facts_of, names_in
from registry.models import Profile, RecordEntry, Show, ShowBout, ShowCorner
from registry.models.shows import SheetStatus
from registry.shows.people import MOST_OFFERED, namesakes_by_name, settled_before

SAME, SEPARATE = "same", "separate"
_REFUSED = (Status.REJECTED, Status.REVOKED)
_COUNTED_FACTS = ("kind", "discipline", "bout_class", "method", "round")


def identify(show: Show, corners: Collection[ShowCorner], findings: Findings) -> dict[int, int | None]:
    """Return the profile id of each person of a sheet, by their number. It is None for somebody new."""
    people = {corner.person: corner for corner in corners}
    namesakes = namesakes_by_name({corner.name for corner in people.values()})
    settled = set(settled_before(show).values())
    chosen = {}
    for number, corner in people.items():
        # Those whom the promoter was not offered: they are not public, or have been added since.
        unseen = [
            each.profile
            for each in namesakes[corner.name]
            if each.profile.pk not in (*corner.passed_over, corner.profile_id)
            and (each.is_exact or not corner.profile_id)
        ]
        chosen[number] = corner.profile_id
        if unseen and corner.profile_id not in settled:
            chosen[number] = _ask_who(corner, unseen[:MOST_OFFERED], findings)
        if corner.is_child and (pk := chosen[number]):
            _ask_age(corner, Profile.objects.get(pk=pk), findings)
    return chosen


def _ask_who(corner: ShowCorner, unseen: list[Profile], findings: Findings) -> int | None:
    choices = {str(profile.pk): _label(profile) for profile in unseen}
    if corner.profile:
        label = _("%(fighter)s, whom the promoter chose") % {"fighter": _label(corner.profile)}
        choices = {str(corner.profile_id): label} | choices
    text = _("%(name)s may be somebody whom the promoter could not see. Who is it?") % {"name": corner.name}
    answer = findings.ask(f"person:{corner.person}", text, choices | {NEW: _("Someone new")})
    return int(answer) if answer.isdecimal() else None


def _label(profile: Profile) -> str:
    return f"{summary_of(profile)} [{profile.pk}]"


def child_key(corner: ShowCorner) -> str:
    return f"child:{corner.person}"


def _ask_age(corner: ShowCorner, profile: Profile, findings: Findings) -> None:
    """Ask before a promoter's word takes somebody's profile out of public view."""
    if not (profile.is_protected or profile.birth_date):
        text = _("The promoter says that %(name)s is under 18, and no birth date is known. Are they?")
        choices = {"yes": _("Yes: hide them until a guardian consents"), "no": _("No")}
        findings.ask(child_key(corner), text % {"name": profile.name}, choices)


class OnRecord:
    """What a sheet's fighters already have on their records from around its date."""

    def __init__(self, show: Show, entries: Collection[RecordEntry], earlier: Collection[int]) -> None:
        """Take the sheet's own entries, which need not be saved.

        `earlier` has the ids of the entries that an earlier sheet took for this show's, whatever their dates.
        """
        people = {pk for entry in entries for pk in entry.profile_ids}
        years = {entry.year + shift for entry in entries for shift in (-1, 0, 1)}
        reasons = show.sheets.filter(status=SheetStatus.REVOKED).values("reason")
        found = RecordEntry.objects.live().about(*people).filter(Q(year__in=years) | Q(pk__in=earlier))
        found = found.filter(status__in=[*STANDING, *_REFUSED]).select_related("fighter", "opponent")
        # What fell with an earlier sheet of this show was not refused on its own merits.
        found = found.exclude(status=Status.REVOKED, reason__in=reasons, event__in=show.sheets.values("name"))
        stored = [entry for entry in found.order_by("pk") if not entry.is_edit]
        elsewhere = ShowBout.objects.filter(entry__in=stored).exclude(sheet__show=show)
        self._shows = dict(elsewhere.values_list("entry", "sheet__name"))
        edits = RecordEntry.objects.waiting().filter(replaces__in=stored)
        self._edited = set(edits.values_list("replaces", flat=True))
        self._earlier = earlier
        self._names = names_in([*entries, *stored])
        self._records: defaultdict[int, dict[RecordEntry, BoutFacts]] = defaultdict(dict)
        for entry in stored:
            for pk in entry.profile_ids:
                self._records[pk][entry] = facts_of(entry, pk, self._names)

    def of_bouts(
        self, entries: dict[ShowBout, RecordEntry], taken: Collection[int], findings: Findings
    ) -> defaultdict[ShowBout, dict[RecordEntry, bool]]:
        """Return the stored entries like each bout, and whether each is that bout. `taken` are left out."""
        pairs = [
            pair
            for bout, entry in entries.items()
            for pk in entry.profile_ids
            for pair in BoutIndex(self._records[pk]).pairs_with(bout, facts_of(entry, pk, self._names))
            if pair.theirs.pk not in taken
        ]
        pairs.sort(key=lambda pair: pair.doubts)
        pairs += [
            Pair(bout, theirs, self._facts(entry, theirs), self._facts(theirs, theirs), is_certain=False)
            for bout, entry in entries.items()
            for pk in entry.profile_ids
            for theirs in self._records[pk]
            if theirs.pk not in taken and self._is_worth_asking(entry, theirs)
        ]
        like: defaultdict[ShowBout, dict[RecordEntry, bool]] = defaultdict(dict)
        joined: set[RecordEntry] = set()
        told: set[tuple[ShowBout, int]] = set()
        for pair in pairs:
            bout, theirs = pair.ours, pair.theirs
            if theirs in joined or theirs in like[bout]:
                continue
            # A second entry from one fighter may be a rematch, so only their first is joined unasked.
            is_plain = (bout, theirs.fighter_id) not in told and self._is_plain(pair, entries[bout])
            like[bout][theirs] = is_plain or self._ask(pair, entries[bout], findings)
            if like[bout][theirs]:
                joined.add(theirs)
                told.add((bout, theirs.fighter_id))
        return like

    def _is_worth_asking(self, ours: RecordEntry, theirs: RecordEntry) -> bool:
        """Return whether an entry may be this bout, however unlike they read: few fight twice in two days."""
        if not set(theirs.profile_ids) <= set(ours.profile_ids):
            return False
        is_close = bool(theirs.day) and abs((theirs.date.earliest - ours.date.earliest).days) <= 1
        return theirs.pk in self._earlier or (is_close and theirs.pk not in self._shows)

    def _facts(self, entry: RecordEntry, as_told_in: RecordEntry) -> BoutFacts:
        return facts_of(entry, as_told_in.fighter_id, self._names)

    def _is_plain(self, pair: Pair[ShowBout, RecordEntry], ours: RecordEntry) -> bool:
        """Return whether the two are surely one bout, and joining them overrules no reviewer."""
        theirs = pair.theirs
        if not (pair.is_certain and pair.agrees and ours.kind == theirs.kind):
            return False
        if theirs.pk in self._shows or theirs.pk in self._edited:
            return False
        facts = ((getattr(ours, field), getattr(theirs, field)) for field in _COUNTED_FACTS)
        is_alike = all(one == other for one, other in facts if one and other)
        return theirs.status == Status.PENDING or (theirs.status == Status.VERIFIED and is_alike)

    def _ask(self, pair: Pair[ShowBout, RecordEntry], ours: RecordEntry, findings: Findings) -> bool:
        theirs = pair.theirs
        about = {"ours": _told(ours), "theirs": _told(theirs), "status": status_in_a_sentence(theirs.status)}
        choices = {SAME: _("The same bout, and the sheet is right"), SEPARATE: _("Two different bouts")}
        if theirs.status in _REFUSED:
            if not ((pair.is_certain and pair.agrees) or theirs.pk in self._earlier):
                return False
            if theirs.status == Status.REJECTED:
                text = _("The sheet has %(ours)s. A reviewer rejected that bout before.")
            else:
                text = _("The sheet has %(ours)s. A reviewer revoked that bout before.")
            choices = {SAME: _("Verify it on the strength of this sheet")}
        elif theirs.pk in self._shows:
            about["show"] = self._shows[theirs.pk]
            text = _("The sheet has %(ours)s. The results of %(show)s have %(theirs)s.")
            choices = {SEPARATE: _("Two different bouts. Otherwise, send the sheet back")}
        else:
            text = _("The sheet has %(ours)s. On record is %(theirs)s (%(status)s).")
        return findings.ask(f"bout:{pair.ours.number}:{theirs.pk}", text % about, choices) == SAME


def _told(entry: RecordEntry) -> str:
    result = f"{entry.fighter}: {FightResult(entry.result).label}" if entry.result else ""
    kind = "" if entry.kind == BoutKind.CONTEST else entry.get_kind_display()
    round = _("round %(number)d") % {"number": entry.round} if entry.round else ""
    facts = (result, kind, entry.method_label, round, entry.get_bout_class_display())
    return f"“{entry.reviewers_label}” [{', '.join(filter(None, facts))}, {entry.get_discipline_display()}]"
