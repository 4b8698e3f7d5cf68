"""Turns submissions into labels and values, for the fighter's pages and the reviewer's alike."""

from collections.abc import Sequence

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from common.dates import date_format
from common.web.links import public_url
from registry.careers.own_notes import OwnNotes
from registry.field_labels import FIELD_LABELS
from registry.guardians.links import receipt_path
from registry.models import (
    AttestedBlock,
    Claim,
    Cornering,
    CrewApplication,
    GuardianConsent,
    ProfileChange,
    RecordEntry,
    Submission,
    Title,
)

_RELATED = ("profile", "fighter", "opponent", "user", "submitted_by", "decided_by", "appealed_by", "batch")


def for_display(submissions: QuerySet[Submission]) -> QuerySet[Submission]:
    """Return the submissions with everything loaded that `facts` and a list of evidence read."""
    fields = {field.name for field in submissions.model._meta.fields}
    related = [name for name in _RELATED if name in fields]
    if "replaces" in fields:
        related += ["replaces__fighter", "replaces__opponent", "opponents_entry", "replaces__opponents_entry"]
    if "entry" in fields:
        related += ["entry__fighter", "entry__opponent"]
    return submissions.select_related(*related).prefetch_related("evidence")


def facts(
    submission: Submission, viewpoint: int | None = None, notes: OwnNotes | None = None
) -> list[tuple[str, str]]:
    """Return labels and values. A bout is told from the side of `viewpoint`, if that profile fought in it.

    For anybody but a reviewer, pass their `notes`, which leaves out the other side's.
    """
    rows: Sequence[tuple[str, object]] = ()
    match submission:
        case RecordEntry():
            in_it = viewpoint is not None and viewpoint in submission.profile_ids
            rows = _bout_facts(submission, viewpoint if viewpoint and in_it else submission.fighter_id, notes)
        case Title():
            rows = [
                (pgettext("date of a title", "Won"), submission.date),
                (_("Discipline"), submission.get_discipline_display()),
                (_("Level"), submission.get_level_display()),
                (_("Won in"), submission.entry),
            ]
        case AttestedBlock():
            rows = [
                (_("Record"), submission.record),
                (_("Wins by stoppage"), _count(submission.wins_by_stoppage)),
                (_("Losses by stoppage"), _count(submission.losses_by_stoppage)),
                (_("Years"), submission.years),
                (_("Discipline"), submission.get_discipline_display()),
                (_("Class"), submission.get_bout_class_display()),
                (_("Attested by"), submission.attested_by),
            ]
        case Claim():
            rows = [
                (_("Account"), submission.user),
                (_("Born"), submission.birth_date and date_format(submission.birth_date, "j F Y")),
                (_("Statement"), submission.statement),
            ]
        case GuardianConsent():
            rows = [
                (_("Guardian"), submission.guardian_name),
                (_("Relationship"), submission.relationship),
                (_("Email"), submission.email),
                (_("Phone"), submission.phone),
                (_("Photo"), _("Allowed") if submission.allows_photo else _("Not allowed")),
                (_("Their page"), public_url(receipt_path(submission))),
            ]
        case ProfileChange() if not submission.is_waiting:
            rows = [(label, new) for label, _old, new in _profile_changes(submission)]
        case CrewApplication():
            rows = [(_("Role"), submission.get_role_display()), (_("Statement"), submission.statement)]
        case Cornering():
            rows = [(_("Fighter's tier"), submission.fighter.get_tier_display() or _("None yet"))]
    return [(label, str(value)) for label, value in rows if value]


def _bout_facts(entry: RecordEntry, viewpoint: int, notes: OwnNotes | None) -> list[tuple[str, object]]:
    side = entry.seen_by(viewpoint)
    return [
        (_("Result"), side.result_label),
        (_("Opponent"), side.opponent_name),
        (_("Date"), entry.date),
        (_("Method"), entry.get_method_display()),
        (_("In detail"), entry.method_text),
        (_("Round"), entry.round),
        (_("Time"), entry.time),
        (_("Kind"), entry.get_kind_display()),
        (_("Discipline"), entry.get_discipline_display()),
        (_("Class"), entry.get_bout_class_display()),
        (_("Event"), entry.event),
        (_("Place"), entry.location),
        *([(_("Notes"), notes.on(entry))] if notes else _all_notes(entry, viewpoint)),
    ]


def _all_notes(entry: RecordEntry, viewpoint: int) -> list[tuple[str, object]]:
    own, other = entry.notes, entry.opponents_entry.notes if entry.opponents_entry else ""
    if viewpoint != entry.fighter_id:
        own, other = other, own
    return [(_("Notes"), own), (_("Opponent's notes"), other)]


def changes(edit: Submission, notes: OwnNotes | None = None) -> list[tuple[str, str, str]]:
    """Return what an edit of a verified bout or profile would change: each label, old value and new."""
    if isinstance(edit, ProfileChange) and edit.is_waiting:
        return _profile_changes(edit)
    if not (isinstance(edit, RecordEntry) and edit.replaces and edit.is_edit):
        return []
    old, new = dict(facts(edit.replaces, edit.fighter_id, notes)), dict(facts(edit, None, notes))
    # An edit never changes the other side's notes.
    old.pop(_("Opponent's notes"), None)
    if notes and not notes.is_own_side(edit):
        old.pop(_("Notes"), None)
    rows = ((label, old.get(label, ""), new.get(label, "")) for label in old | new)
    return [row for row in rows if row[1] != row[2]]


def _profile_changes(change: ProfileChange) -> list[tuple[str, str, str]]:
    profile, rows = change.profile, []
    for field, new in change.details.items():
        if field == "ring_names":
            rows.append((_("Ring names"), ", ".join(map(str, profile.ring_names.all())), ", ".join(new)))
        else:
            rows.append((str(FIELD_LABELS[field]), getattr(profile, field), new))
    return rows


def _count(count: int | None) -> str:
    """Return a count as text, so that 0 is shown as a fact and None is left out."""
    return "" if count is None else str(count)
