"""Making one profile of two that a reviewer knows to be the same person."""

from collections.abc import Callable, Hashable, Iterable
from operator import attrgetter
from typing import TypeVar

from django.db import transaction
from django.db.models import Q
from django.urls import reverse

from accounts.models import User
from accounts.notifications import notify
from common import audit
from common.errors import Conflict, Refused
from games.text import fold
from registry.issuing import lock_profiles
from registry.matching.one_to_one import pair_off
from registry.matching.same_bout import Likeness
from registry.models import (
    SUBMISSIONS,
    AttestedBlock,
    Card,
    Claim,
    Cornering,
    CrewApplication,
    ExternalRef,
    Profile,
    RecordEntry,
    Submission,
    Title,
)
from registry.models.careers import Side
from registry.services import mentions
from registry.services.access import lock_profile, require_reviewer
from registry.services.claims import snapshot
from registry.services.hearing import Hearing
from registry.services.profiles import DETAILS, MOST_RING_NAMES, drop_photo, write_details
from registry.services.verifying import retire_entry
from registry.signals import cards_changed
from registry.words import Cause, Consent, Status

S = TypeVar("S", bound=Submission)
_ON_BOTH = "It was on both of two merged profiles, and counts once."


@transaction.atomic
def merge(reviewer: User, keep: Profile, duplicate: Profile) -> None:
    """Move everything to `keep`. What both have counts once, and the duplicate's address redirects."""
    lock_profiles([keep.pk, duplicate.pk])
    keep, duplicate = (lock_profile(Profile.objects.get(pk=profile.pk)) for profile in (keep, duplicate))
    require_reviewer(reviewer, [keep.pk, duplicate.pk])
    _check(keep, duplicate)
    shared = shared_bouts(keep, duplicate)
    hearing = Hearing(reviewer, [entry for pair in shared for entry in pair], list(Status))
    for kept, spare in shared:
        retire_entry(hearing, spare, kept, _ON_BOTH)
        hearing.affects([kept, spare], Cause.BOUT_CORRECTED)
    _drop_other_repeats(hearing, keep, duplicate)
    _move_submissions(keep, duplicate)
    _move_person(keep, duplicate)
    mentions.follow_merge(keep, duplicate)
    audit.record(reviewer, "profile.merged", duplicate, into=keep.pk, shared_bouts=len(shared))
    if keep.owner_id:
        notify(keep.owner_id, "A second profile of you was merged with yours.", reverse("registry:mine"))
    hearing.affects_people([keep.pk, duplicate.pk], Cause.MERGED)
    hearing.close()
    heirs = {duplicate.fighter_card_id: keep.fighter_card_id, duplicate.corner_card_id: keep.corner_card_id}
    if replaced_by := {id: heirs[id] for id in duplicate.cards.values_list("id", flat=True)}:
        cards_changed.send(Card, card_ids=list(replaced_by), replaced_by=replaced_by)


def _check(keep: Profile, duplicate: Profile) -> None:
    if keep == duplicate:
        raise Refused("Choose two different profiles.", code="same_profile")
    if Profile.objects.current().filter(pk__in=[keep.pk, duplicate.pk]).count() != 2:
        raise Conflict("One of these belongs to an import that is not published.")
    if keep.registrant_id or duplicate.registrant_id:
        raise Conflict(
            "Approve the registration first: until then nobody knows who it is.", code="unverified"
        )
    if keep.owner_id and duplicate.owner_id:
        raise Conflict("Each belongs to an account. Revoke one of the two claims first.", code="two_owners")
    if RecordEntry.objects.standing().about(keep.pk).about(duplicate.pk).exists():
        raise Conflict("These two have fought each other, so they are two people.", code="opponents")


def shared_bouts(keep: Profile, duplicate: Profile) -> list[tuple[RecordEntry, RecordEntry]]:
    """Pairs of the entry to keep and the one to drop. A verified one wins, then a linked one."""
    ours, theirs = (
        [side for side in RecordEntry.objects.standing().record_of(profile) if not side.entry.is_edit]
        for profile in (keep, duplicate)
    )
    likeness = Likeness([*ours, *theirs])

    def alike(one: Side, other: Side) -> bool:
        return one.result == other.result and likeness.may_be_one_bout(one, other)

    def merit(side: Side) -> tuple[bool, bool]:
        return side.entry.status == Status.VERIFIED, side.opponent is not None

    pairs = pair_off(
        ours,
        lambda _: theirs,
        attrgetter("entry.date"),
        [
            lambda a, b: a.entry.date == b.entry.date and a.opponent == b.opponent and alike(a, b),
            lambda a, b: a.entry.date == b.entry.date and alike(a, b),
            alike,
        ],
    )
    ranked = (sorted(pair, key=merit, reverse=True) for pair in pairs)
    return [(kept.entry, spare.entry) for kept, spare in ranked]


def _drop_other_repeats(hearing: Hearing, keep: Profile, duplicate: Profile) -> None:
    both = (keep.pk, duplicate.pk)

    def drop(submissions: Iterable[S], key: Callable[[S], Hashable]) -> None:
        first: dict[Hashable, S] = {}
        for submission in sorted(submissions, key=lambda s: (s.status != Status.VERIFIED, s.pk)):
            if first.setdefault(key(submission), submission) is not submission:
                hearing.decide([submission], Status.SUPERSEDED, _ON_BOTH)

    def as_one(pk: int) -> int:
        return keep.pk if pk in both else pk

    drop(Title.objects.standing().about(*both), lambda title: (fold(title.name), title.date))
    drop(AttestedBlock.objects.standing().about(*both), lambda b: (b.record, b.years, b.discipline))
    drop(CrewApplication.objects.standing().about(*both), lambda role: role.status == Status.VERIFIED)
    cornerings = Cornering.objects.standing().filter(Q(profile__in=both) | Q(fighter__in=both))
    hearing.decide(list(cornerings.filter(profile__in=both, fighter__in=both)), Status.SUPERSEDED, _ON_BOTH)
    drop(cornerings, lambda cornering: (as_one(cornering.profile_id), as_one(cornering.fighter_id)))


def _move_submissions(keep: Profile, duplicate: Profile) -> None:
    both = (keep.pk, duplicate.pk)
    # Nobody fights or corners themselves, not even in what was rejected.
    RecordEntry.objects.filter(fighter__in=both, opponent__in=both).update(opponent=None)
    Cornering.objects.filter(profile__in=both, fighter__in=both).delete()
    Cornering.objects.filter(fighter=duplicate).update(fighter=keep)
    Claim.objects.verified().filter(profile=duplicate).update(profile_before=snapshot(keep))
    for model in SUBMISSIONS:
        for side in model.sides:
            model.objects.filter(**{side: duplicate}).update(**{side: keep})
    ExternalRef.objects.filter(profile=duplicate).exclude(ref__in=keep.refs.values("ref")).update(
        profile=keep
    )


def _move_person(keep: Profile, duplicate: Profile) -> None:
    """What the person said through their own account wins. Otherwise a withdrawal of consent does."""
    consents = [p.consent for p in (keep, duplicate) if p.owner_id] or [keep.consent, duplicate.consent]
    keep.consent = next(c for c in (Consent.WITHDRAWN, Consent.GIVEN, Consent.NOT_GIVEN) if c in consents)
    keep.identity_verified |= duplicate.identity_verified
    keep.owner, keep.reviewer = keep.owner or duplicate.owner, None
    if not keep.photo:
        keep.photo, duplicate.photo = duplicate.photo.name, ""
    if keep.consent == Consent.WITHDRAWN:
        drop_photo(keep)
    drop_photo(duplicate)
    duplicate.owner, duplicate.reviewer, duplicate.merged_into = None, None, keep
    duplicate.save()
    Profile.objects.filter(merged_into=duplicate).update(merged_into=keep)

    blanks = {field: getattr(duplicate, field) for field in DETAILS if getattr(keep, field) in (None, "")}
    names = [*map(str, keep.ring_names.all()), duplicate.name, *map(str, duplicate.ring_names.all())]
    write_details(keep, blanks, [name for name in names if fold(name) != fold(keep.name)][:MOST_RING_NAMES])
