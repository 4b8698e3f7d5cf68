"""Works out what a decision does to people's records and cards, so that it can be previewed or reported."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from django.db import transaction
from django.utils.translation import gettext as _

from games.trading.cards.signatures import SIGNATURES, Signature
from games.trading.enums import STAT_LABELS, Stats, Tier
from registry.careers.career import Career
from registry.careers.earning import earned_by
from registry.careers.queries import career_of, careers_of
from registry.enums import STANDING, Status
from registry.matching.opponent_entries import possible_opponents
from registry.models import Profile, RecordEntry, Submission, Title
from registry.models.profiles import record_text
from registry.models.submissions import of_kind, profile_ids_of

MOST_PEOPLE = 100


class CareerStanding(NamedTuple):
    """The record, tier, stats and signature that a career supports, whether or not its card is published."""

    record: str
    tier: Tier | None
    stats: Stats | None
    signature: Signature | None


class CareerEffect(NamedTuple):
    """The change that a decision makes to one person's career."""

    profile: Profile
    before: CareerStanding
    after: CareerStanding
    titles_lost: tuple[Title, ...] = ()
    """The titles, verified or waiting, that the decision rejects or revokes."""
    titles_regained: tuple[Title, ...] = ()

    @property
    def stat_changes(self) -> list[str]:
        """Return a text such as "Power 6 → 7" for each stat that changes, and one for a new signature."""
        if not (self.after.stats and self.after.signature):
            return []
        pairs = zip(STAT_LABELS.values(), self.before.stats or [None] * 6, self.after.stats, strict=True)
        was = self.before.signature.shown_name if self.before.signature else None
        return [
            f"{name} {f'{old} → ' if old else ''}{new}"
            for name, old, new in (*pairs, (_("Signature"), was, self.after.signature.shown_name))
            if old != new
        ]


def standing_of(career: Career) -> CareerStanding:
    record, earned = record_text(*career.tally()), earned_by(career)
    if earned is None:
        return CareerStanding(record, None, None, None)
    return CareerStanding(record, earned.tier, earned.stats, SIGNATURES[earned.signature_id])


def if_all_verified(profile: Profile) -> CareerEffect:
    """Return the effect of verifying every one of a person's waiting bouts and blocks."""
    return CareerEffect(
        profile, standing_of(career_of(profile)), standing_of(career_of(profile, if_verified=True))
    )


def people_concerned(submissions: Iterable[Submission]) -> set[int]:
    """Return the ids of the people in these submissions, and of the opponents whom they may name."""
    listed = list(submissions)
    return profile_ids_of(listed).union(*possible_opponents(of_kind(RecordEntry, listed)).values())


def effects_of(
    decision: Callable[[], object], profile_ids: Iterable[int], *, preview: bool
) -> list[CareerEffect]:
    """Make the decision, and say which of these people it changes.

    A preview makes the real decision and rolls it back, so the two can never differ.
    """
    people = Profile.objects.in_bulk(sorted(profile_ids)[:MOST_PEOPLE])
    with transaction.atomic():
        before = careers_of(list(people)).by_profile
        titles = Title.objects.live().filter(profile__in=people).order_by("pk")
        stood = dict(titles.values_list("pk", "status"))
        decision()
        changed = [title for title in titles if stood.get(title.pk, title.status) != title.status]
        after = careers_of(list(people)).by_profile
        transaction.set_rollback(preview)
    lost = [title for title in changed if title.status in (Status.REJECTED, Status.REVOKED)]
    regained = [title for title in changed if title.status in STANDING and stood[title.pk] not in STANDING]
    effects = (
        CareerEffect(
            person,
            standing_of(before[pk]),
            standing_of(after[pk]),
            tuple(title for title in lost if title.profile_id == pk),
            tuple(title for title in regained if title.profile_id == pk),
        )
        for pk, person in sorted(people.items())
    )
    return [
        effect
        for effect in effects
        if effect.before != effect.after or effect.titles_lost or effect.titles_regained
    ]
