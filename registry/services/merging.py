"""Merges two profiles that a reviewer knows to be the same person."""

from collections.abc import Callable, Hashable, Iterable
from typing import NamedTuple, TypeVar

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import User
from accounts.news.outbox import announce
from common import audit
from common.errors import Conflict, Refused
from common.names import tidy_name
from games.text import fold
from registry import notifications
from registry.cards.issuing import lock_profiles
from registry.enums import Cause, Consent, SiteReason, Status
from registry.matching.duplicates import EntryPair, better_first
from registry.matching.one_to_one import BoutIndex, Pair, pair_off
from registry.matching.stored_entries import facts_of, names_in, settled_as_separate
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
    ShowCorner,
    Submission,
    Title,
)
from registry.organisations.places import merge_places
from registry.services import mentions
from registry.services.access import lock_profile, require_reviewer
from registry.services.claims import profile_snapshot
from registry.services.decisions import ReviewDecision
from registry.services.duplicates import record_as_separate
from registry.services.profiles import DETAILS, MOST_RING_NAMES, drop_photo, write_details
from registry.services.verifying import supersede_entry
from registry.signals import cards_changed, profiles_merged

S = TypeVar("S", bound=Submission)


class UnsettledBouts(Conflict):
    """The merge needs an answer, or a better one, about entries that may be one bout."""

    code = "likely_doubles"


@transaction.atomic
def merge(
    reviewer: User,
    keep: Profile,
    duplicate: Profile,
    *,
    same_bouts: Iterable[Iterable[int]] = (),
    separate_bouts: Iterable[Iterable[int]] = (),
) -> None:
    """Move everything to `keep`. What both have counts once, and the duplicate's address redirects.

    Each pair of entries that is only suspected to be one bout must be given, by its two ids, among
    `same_bouts` or `separate_bouts`.
    """
    lock_profiles([keep.pk, duplicate.pk])
    keep, duplicate = (lock_profile(Profile.objects.get(pk=profile.pk)) for profile in (keep, duplicate))
    require_reviewer(reviewer, [keep.pk, duplicate.pk])
    _check(keep, duplicate)
    certain, suspected = shared_bouts(keep, duplicate)
    same, separate = _settle_suspected(suspected, same_bouts, separate_bouts)
    shared = certain + same
    record_as_separate(reviewer, separate)
    decision = ReviewDecision(reviewer, [entry for pair in shared for entry in pair], list(Status))
    for kept, spare in shared:
        supersede_entry(decision, spare, kept, SiteReason.ON_BOTH_PROFILES)
        decision.affects([kept, spare], Cause.BOUT_CORRECTED)
    _drop_other_repeats(decision, keep, duplicate)
    _move_submissions(keep, duplicate)
    merge_places(reviewer, keep, duplicate)
    _move_person(keep, duplicate)
    mentions.merge_mentions(keep, duplicate)
    audit.record(reviewer, "profile.merged", duplicate, into=keep.pk, shared_bouts=len(shared))
    announce(notifications.PROFILES_MERGED, keep, [keep.owner_id], duplicate=duplicate.pk)
    decision.affects_people([keep.pk, duplicate.pk], Cause.MERGED)
    decision.finish()
    profiles_merged.send(Profile, keep=keep, duplicate=duplicate)
    heirs = {duplicate.fighter_card_id: keep.fighter_card_id, duplicate.corner_card_id: keep.corner_card_id}
    if replaced_by := {id: heirs[id] for id in duplicate.cards.values_list("id", flat=True)}:
        cards_changed.send(Card, card_ids=list(replaced_by), replaced_by=replaced_by)


def _check(keep: Profile, duplicate: Profile) -> None:
    if keep == duplicate:
        raise Refused(_("Choose two different profiles."), code="same_profile")
    if Profile.objects.current().filter(pk__in=[keep.pk, duplicate.pk]).count() != 2:
        raise Conflict(_("One of these belongs to an import that is not published."))
    if keep.registrant_id or duplicate.registrant_id:
        raise Conflict(
            _("Approve the registration first: until then nobody knows who it is."), code="unverified"
        )
    if keep.owner_id and duplicate.owner_id:
        raise Conflict(
            _("Each belongs to an account. Revoke one of the two claims first."), code="two_owners"
        )
    if RecordEntry.objects.standing().about(keep.pk).about(duplicate.pk).exists():
        raise Conflict(_("These two have fought each other, so they are two people."), code="opponents")


class SharedBouts(NamedTuple):
    """What two records have in common, as pairs of the entry to keep and the one to drop."""

    certain: list[EntryPair]
    suspected: list[EntryPair]
    """These pairs may each be one fight. The likeliest come first, and an entry can be in several."""


def shared_bouts(keep: Profile, duplicate: Profile) -> SharedBouts:
    """Return the bouts that both profiles have, or may have, with the same result."""
    records = [
        [
            e
            for e in RecordEntry.objects.standing()
            .about(profile.pk)
            .select_related("fighter", "opponent")
            .order_by("pk")
            if not e.is_edit
        ]
        for profile in (keep, duplicate)
    ]
    entries = [*records[0], *records[1]]
    names, separate = names_in(entries), settled_as_separate(records[0])
    ours, theirs = (
        {entry: facts_of(entry, profile.pk, names) for entry in record}
        for profile, record in zip((keep, duplicate), records, strict=True)
    )

    def is_open(pair: Pair[RecordEntry, RecordEntry]) -> bool:
        return pair.agrees and frozenset((pair.ours.pk, pair.theirs.pk)) not in separate

    # One file can hold a bout under both spellings of a name, so here it is no sign of two bouts.
    sourceless = {
        entry: facts._replace(source=duplicate) if facts.source else facts for entry, facts in theirs.items()
    }
    certain = pair_off(ours, sourceless, lambda pair: pair.is_certain and is_open(pair))
    for pair in certain:
        del ours[pair.ours], sourceless[pair.theirs]
    index = BoutIndex(sourceless)
    suspected = [
        pair for entry, facts in ours.items() for pair in index.pairs_with(entry, facts) if is_open(pair)
    ]
    suspected.sort(key=lambda pair: (pair.ours.date.earliest, pair.doubts))
    return SharedBouts(
        *([better_first(pair.ours, pair.theirs) for pair in pairs] for pairs in (certain, suspected))
    )


def _settle_suspected(
    suspected: list[EntryPair], same: Iterable[Iterable[int]], separate: Iterable[Iterable[int]]
) -> tuple[list[EntryPair], list[EntryPair]]:
    """Return the pairs said to be one bout, and those said to be two. Refuse if any is left open."""
    said_same, said_separate = set(map(frozenset, same)), set(map(frozenset, separate))
    by_ids = {frozenset((kept.pk, spare.pk)): (kept, spare) for kept, spare in suspected}
    if not said_same | said_separate <= by_ids.keys():
        raise UnsettledBouts(_("These records have changed since you looked. Look again."), code="conflict")
    joined = [pk for ids in said_same for pk in ids]
    if len(joined) != len(set(joined)) or said_same & said_separate:
        raise UnsettledBouts(_("An entry can be the same bout as only one other."), code="not_one_to_one")
    # Once an entry is known to be one bout, the others that it resembles need no answer.
    if left := [pair for ids, pair in by_ids.items() if ids not in said_separate and ids.isdisjoint(joined)]:
        text = ngettext(
            "%(count)d pair of entries may be one bout: “%(one)s” and “%(other)s”. Say whether it is.",
            "%(count)d pairs of entries may each be one bout, such as “%(one)s” and “%(other)s”. "
            "Say whether they are.",
            len(left),
        )
        raise UnsettledBouts(text % {"count": len(left), "one": left[0][0], "other": left[0][1]})
    return (
        [pair for ids, pair in by_ids.items() if ids in said_same],
        [pair for ids, pair in by_ids.items() if ids in said_separate],
    )


def _drop_other_repeats(decision: ReviewDecision, keep: Profile, duplicate: Profile) -> None:
    """Supersede the titles, blocks, crew roles and cornerings that both profiles have."""
    both = (keep.pk, duplicate.pk)

    def drop(submissions: Iterable[S], key: Callable[[S], Hashable]) -> None:
        first: dict[Hashable, S] = {}
        for submission in sorted(submissions, key=lambda s: (s.status != Status.VERIFIED, s.pk)):
            if first.setdefault(key(submission), submission) is not submission:
                decision.set_status([submission], Status.SUPERSEDED, SiteReason.ON_BOTH_PROFILES)

    def as_one(pk: int) -> int:
        return keep.pk if pk in both else pk

    drop(Title.objects.standing().about(*both), lambda title: (fold(title.name), title.date))
    drop(AttestedBlock.objects.standing().about(*both), lambda b: (b.record, b.years, b.discipline))
    drop(CrewApplication.objects.standing().about(*both), lambda role: role.status == Status.VERIFIED)
    cornerings = Cornering.objects.standing().filter(Q(profile__in=both) | Q(fighter__in=both))
    decision.set_status(
        list(cornerings.filter(profile__in=both, fighter__in=both)),
        Status.SUPERSEDED,
        SiteReason.ON_BOTH_PROFILES,
    )
    drop(cornerings, lambda cornering: (as_one(cornering.profile_id), as_one(cornering.fighter_id)))


def _move_submissions(keep: Profile, duplicate: Profile) -> None:
    both = (keep.pk, duplicate.pk)
    # Nobody fights or corners themselves, not even in what was rejected.
    RecordEntry.objects.filter(fighter__in=both, opponent__in=both).update(opponent=None)
    Cornering.objects.filter(profile__in=both, fighter__in=both).delete()
    Cornering.objects.filter(fighter=duplicate).update(fighter=keep)
    ShowCorner.objects.filter(profile=duplicate).update(profile=keep)
    Claim.objects.verified().filter(profile=duplicate).update(profile_before=profile_snapshot(keep))
    for model in SUBMISSIONS:
        for side in model.sides:
            model.objects.filter(**{side: duplicate}).update(**{side: keep})
    ExternalRef.objects.filter(profile=duplicate).exclude(ref__in=keep.refs.values("ref")).update(
        profile=keep
    )


def _move_person(keep: Profile, duplicate: Profile) -> None:
    """Move the duplicate's owner, consent, photo, details and names to the kept profile.

    For consent, what the person said through their own account wins. Otherwise a withdrawal does.
    """
    consents = [p.consent for p in (keep, duplicate) if p.owner_id] or [keep.consent, duplicate.consent]
    keep.consent = next(c for c in (Consent.WITHDRAWN, Consent.GIVEN, Consent.NOT_GIVEN) if c in consents)
    keep.hidden |= duplicate.hidden
    keep.identity_verified |= duplicate.identity_verified
    if duplicate.is_protected:
        # Of two dates the later holds, so that a merge never makes a child older.
        keep.birth_date = max(filter(None, (keep.birth_date, duplicate.birth_date)), default=None)
        keep.protection = keep.protection or duplicate.protection
    keep.owner, keep.reviewer = keep.owner or duplicate.owner, None
    if not keep.photo:
        keep.photo, keep.photo_hidden, duplicate.photo = duplicate.photo.name, duplicate.photo_hidden, ""
    if keep.consent == Consent.WITHDRAWN:
        drop_photo(keep)
    drop_photo(duplicate)
    duplicate.owner, duplicate.reviewer, duplicate.merged_into = None, None, keep
    duplicate.save()
    Profile.objects.filter(merged_into=duplicate).update(merged_into=keep)

    blanks = {field: getattr(duplicate, field) for field in DETAILS if getattr(keep, field) in (None, "")}
    # An earlier release may have stored a name that would now be refused.
    blanks = {field: tidy_name(value) if isinstance(value, str) else value for field, value in blanks.items()}
    new_names = filter(None, map(tidy_name, [duplicate.name, *map(str, duplicate.ring_names.all())]))
    names = [*map(str, keep.ring_names.all()), *new_names]
    write_details(keep, blanks, [name for name in names if fold(name) != fold(keep.name)][:MOST_RING_NAMES])
