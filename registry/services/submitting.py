"""Submits, corrects, withdraws and appeals the parts of a person's career."""

from collections.abc import Sequence
from typing import TypeVar

from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from common import audit
from common.errors import Conflict, Forbidden, Refused
from common.names import NameField, tidy_name
from registry.cards.issuing import lock_profiles, refresh
from registry.enums import Cause, Status, status_in_a_sentence
from registry.models import (
    Claim,
    Cornering,
    CrewApplication,
    Profile,
    ProfileChange,
    RecordEntry,
    Submission,
    Title,
)
from registry.services import mentions
from registry.services.access import (
    is_own_submission,
    kept_profile,
    lock_profile,
    own_profile_ids,
    own_side,
    require_submitter,
)
from registry.services.claims import abandon_registration
from registry.services.evidence import NewEvidence, store_evidence
from registry.services.profile_changes import delete_photos
from registry.services.queue import pass_on_appeal
from registry.services.validation import required_text, validate

S = TypeVar("S", bound=Submission)
CAN_GIVE_UP = (Status.PENDING, Status.REJECTED)


@transaction.atomic
def submit(user: User, profile: Profile, submission: S, evidence: Sequence[NewEvidence] = ()) -> S:
    """Send an unsaved record entry, title, attested block, crew role or fighter cornered for review."""
    submit_all(user, profile, [submission])
    store_evidence(user, submission, evidence)
    return submission


@transaction.atomic
def submit_all(user: User, profile: Profile, submissions: Sequence[S]) -> list[S]:
    """Send several unsaved submissions of one kind for review, and return them saved."""
    require_submitter(user, lock_profile(profile))
    if not submissions:
        return []
    for submission in submissions:
        setattr(submission, submission.sides[0], profile)
        submission.status, submission.submitted_by = Status.PENDING, user
        validate(submission)
        _check(user, profile, submission)
    saved = type(submissions[0]).objects.bulk_create(submissions)
    audit.record_each(user, f"{saved[0].noun}.submitted", saved, profile=profile.pk)
    return saved


def _check(user: User, profile: Profile, submission: Submission) -> None:
    match submission:
        case RecordEntry(opponent=Profile() as opponent):
            if not user.is_reviewer or profile.pk in own_profile_ids(user):
                raise Forbidden(_("Give the opponent's name. Only a reviewer links it to a profile."))
            check_other_person("opponent", profile, opponent)
        case Title():
            submission.level = ""
        case CrewApplication() if profile.crew_applications.waiting().exists():
            raise Conflict(_("A role is already waiting for review."), code="already_waiting")
        case Cornering(fighter=fighter):
            check_other_person("fighter", profile, fighter)
            if profile.cornerings.standing().filter(fighter=fighter).exists():
                raise Refused.about(
                    "fighter",
                    _("%(name)s is already listed.") % {"name": fighter.public_name},
                    "already_listed",
                )


def check_other_person(field: str, profile: Profile, other: Profile) -> None:
    """Refuse, naming the field, unless `other` is a current profile and not the same person."""
    if other == profile:
        raise Refused.about(field, _("That is the same person."))
    if not Profile.objects.current().filter(pk=other.pk).exists():
        raise Refused.about(field, _("That profile has been merged or withdrawn."))


@transaction.atomic
def edit_entry(
    user: User, entry: RecordEntry, edit: RecordEntry, evidence: Sequence[NewEvidence] = ()
) -> RecordEntry:
    """Send an unsaved correction for review, told from the side of whoever sends it.

    It is always a new row, so a reviewer never verifies something other than what they were shown.
    """
    _lock(entry)
    profile = own_side(user, entry) or entry.fighter
    require_submitter(user, profile)
    if entry.status == Status.VERIFIED:
        if entry.edits.waiting().exists():
            raise Conflict(_("An edit of this bout is already waiting for review."), code="already_waiting")
        edit.replaces = entry
    elif entry.status == Status.PENDING:
        _require_author(user, entry)
        _close(entry, Status.SUPERSEDED)
        edit.replaces = entry.replaces
    else:
        raise Conflict(
            _("This bout cannot be edited: it is %(status)s.")
            % {"status": status_in_a_sentence(entry.status)}
        )
    edit.fighter, edit.opponent = profile, entry.seen_by(profile.pk).opponent
    if edit.opponent:
        edit.opponent_name = entry.opponent_name if profile == entry.fighter else ""
    edit.status, edit.submitted_by = Status.PENDING, user
    _tidy_copied_names(entry, edit)
    validate(edit)
    edit.save()
    if entry.status == Status.SUPERSEDED:
        entry.titles.update(entry=edit)
    mentions.copy_to_edit(entry, edit)
    edit.evidence.set(entry.evidence.all())
    store_evidence(user, edit, evidence)
    audit.record(user, "entry.edited", edit, was=entry.pk)
    return edit


def _tidy_copied_names(entry: RecordEntry, edit: RecordEntry) -> None:
    """Tidy the names that an edit leaves alone, so that one stored under older rules does not block it."""
    for field in entry._meta.fields:
        if isinstance(field, NameField) and getattr(edit, field.name) == getattr(entry, field.name):
            setattr(edit, field.name, tidy_name(getattr(edit, field.name)))


@transaction.atomic
def withdraw(user: User, submission: Submission) -> None:
    """Take back one's own undecided submission. A rejected claim can be given up too, to start again."""
    _lock(submission)
    _require_author(user, submission)
    allowed = CAN_GIVE_UP if isinstance(submission, Claim) else (Status.PENDING,)
    if submission.status not in allowed:
        raise Conflict(_("A reviewer has already decided this, so it cannot be withdrawn."), code="decided")
    was_rejected = submission.status == Status.REJECTED
    _close(submission, Status.WITHDRAWN)
    audit.record(user, f"{submission.noun}.withdrawn", submission)
    if isinstance(submission, Claim):
        abandon_registration(submission, was_rejected=was_rejected)
        refresh(submission.profile_ids, Cause.PROFILE_CHANGED)
    elif isinstance(submission, ProfileChange):
        delete_photos([submission])
    elif isinstance(submission, RecordEntry):
        proposed = list(submission.titles.filter(status=Status.PENDING))
        submission.titles.filter(status=Status.PENDING).update(status=Status.WITHDRAWN)
        audit.record_each(user, "title.withdrawn", proposed)
        # A reviewer verified these without the bout, which never counted.
        submission.titles.verified().update(entry=None)


@transaction.atomic
def appeal(user: User, submission: Submission, grounds: str, evidence: Sequence[NewEvidence] = ()) -> None:
    """Send a rejected or revoked submission to another reviewer. Their decision is final."""
    _lock(submission)
    if not is_own_submission(user, submission):
        raise Forbidden(_("Only the person concerned can appeal."))
    if not submission.can_be_appealed:
        raise Conflict(_("Only a rejection or revocation can be appealed, and only once."), code="no_appeal")
    if isinstance(submission, Claim) and kept_profile(user) not in (None, submission.profile):
        raise Conflict(_("You have since taken another profile."), code="has_profile")
    submission.appeal = required_text("grounds", grounds, _("Say why the decision is wrong."))
    submission.status, submission.submitted_at = Status.APPEALED, timezone.now()
    submission.appealed_by = user
    try:
        submission.save(update_fields=["appeal", "appealed_by", "status", "submitted_at"])
    except IntegrityError:
        raise Conflict(_("A later submission has taken this one's place."), code="superseded") from None
    store_evidence(user, submission, evidence)
    pass_on_appeal(submission)
    audit.record(user, f"{submission.noun}.appealed", submission)


def _lock(submission: Submission) -> None:
    lock_profiles(submission.profile_ids)
    submission.refresh_from_db()


def _require_author(user: User, submission: Submission) -> None:
    if isinstance(submission, Claim):
        allowed = is_own_submission(user, submission)
    elif is_own_submission(user, submission):
        allowed = submission.submitted_by_id == user.pk
    else:
        allowed = user.is_reviewer and own_profile_ids(user).isdisjoint(submission.profile_ids)
    if not allowed:
        raise Forbidden(_("Somebody else submitted this, so only they or a reviewer can change it."))


def _close(submission: Submission, status: Status) -> None:
    submission.status = status
    submission.save(update_fields=["status"])
