"""Submissions as people read them, for the fighter's pages and the reviewer's alike."""

from collections.abc import Sequence

from django.db.models import QuerySet

from registry.models import AttestedBlock, Claim, Cornering, CrewApplication, RecordEntry, Submission, Title

_RELATED = ("profile", "fighter", "opponent", "user", "submitted_by", "decided_by", "batch")


def for_display(submissions: QuerySet[Submission]) -> QuerySet[Submission]:
    """With everything that `facts` and a list of evidence read."""
    fields = {field.name for field in submissions.model._meta.fields}
    related = [name for name in _RELATED if name in fields]
    if "replaces" in fields:
        related += ["replaces__fighter", "replaces__opponent"]
    return submissions.select_related(*related).prefetch_related("evidence")


def facts(submission: Submission, viewpoint: int | None = None) -> list[tuple[str, str]]:
    """Labels and values. A bout is told from the side of the profile `viewpoint`, if that fought in it."""
    rows: Sequence[tuple[str, object]] = ()
    match submission:
        case RecordEntry():
            in_it = viewpoint is not None and viewpoint in submission.profile_ids
            rows = _bout_facts(submission, viewpoint if viewpoint and in_it else submission.fighter_id)
        case Title():
            rows = [
                ("Won", submission.date),
                ("Discipline", submission.get_discipline_display()),
                ("Level", submission.get_level_display()),
            ]
        case AttestedBlock():
            rows = [
                ("Record", submission.record),
                ("Years", submission.years),
                ("Discipline", submission.get_discipline_display()),
                ("Class", submission.get_bout_class_display()),
                ("Attested by", submission.attested_by),
            ]
        case Claim():
            rows = [("Account", submission.user), ("Statement", submission.statement)]
        case CrewApplication():
            rows = [("Role", submission.get_role_display()), ("Statement", submission.statement)]
        case Cornering():
            rows = [("Fighter's tier", submission.fighter.get_tier_display() or "None yet")]
    return [(label, str(value)) for label, value in rows if value]


def _bout_facts(entry: RecordEntry, viewpoint: int) -> list[tuple[str, object]]:
    side = entry.seen_by(viewpoint)
    return [
        ("Result", side.result_label),
        ("Opponent", side.opponent_name),
        ("Date", entry.date),
        ("Method", entry.get_method_display()),
        ("In detail", entry.method_text),
        ("Round", entry.round),
        ("Time", entry.time),
        ("Kind", entry.get_kind_display()),
        ("Discipline", entry.get_discipline_display()),
        ("Class", entry.get_bout_class_display()),
        ("Event", entry.event),
        ("Place", entry.location),
        ("Notes", entry.notes),
    ]


def changes(edit: Submission) -> list[tuple[str, str, str]]:
    """What an edit of a verified bout would change: each label, with the old value and the new."""
    if not (isinstance(edit, RecordEntry) and edit.replaces and edit.is_edit):
        return []
    old, new = dict(facts(edit.replaces, edit.fighter_id)), dict(facts(edit))
    rows = ((label, old.get(label, ""), new.get(label, "")) for label in old | new)
    return [row for row in rows if row[1] != row[2]]
