"""Recomputes people's records, tiers and cards from what is verified about them."""

import time
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from copy import copy

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from games.trading.enums import CardType, Tier
from registry.cards.protection import follow_protection, set_protection
from registry.cards.revisions import CardDraft, publish
from registry.careers import stats, tiers
from registry.careers.ages import coming_of_age, is_child
from registry.careers.career import Career
from registry.careers.earning import earned_by
from registry.careers.form import form_of
from registry.careers.queries import careers_of
from registry.enums import Cause, Consent
from registry.models import Batch, CardRevision, Cornering, CrewApplication, Profile

BATCH_SIZE = 400
# The pause between batches gives a request that is waiting to write to SQLite its turn.
PAUSE_SECONDS = 0.1
DERIVED_FIELDS = [
    *("wins", "losses", "draws", "no_contests", "tier", "tier_rank", "discipline", "crew_role"),
    *("form", "winning_run", "last_fought"),
    *("protection", "mentions_hidden", "listed", "has_card", "stale_because", "stale_on"),
]
"""The columns of a profile that are computed from its verified career."""


def lock_profiles(profile_ids: Iterable[int]) -> dict[int, Profile]:
    """Lock these profiles and their crews' profiles, and return them all by id.

    Every change to a career starts here. The crews are included because their cards depend on their fighters'
    tiers.
    """
    ids: set[int] = set()
    crews = set(profile_ids)
    # Somebody in a crew may be a fighter too, with a crew of their own.
    while new := crews - ids:
        ids |= new
        crews = set(Cornering.objects.verified().filter(fighter__in=new).values_list("profile", flat=True))
    locked = Profile.objects.select_for_update(no_key=True).filter(pk__in=ids).order_by("pk")
    return {profile.pk: profile for profile in locked}


@transaction.atomic
def refresh(profile_ids: Iterable[int], cause: Cause | None = None) -> None:
    """Recompute these people's profiles and cards now.

    If no cause is given, each new revision takes the cause that made its profile stale.
    """
    asked = set(profile_ids)
    profiles = lock_profiles(asked)
    causes = {
        pk: (cause if pk in asked else None)
        # Whether a revision is only a reissue is seen from what it changes, when it is published.
        or (profile.stale_because if profile.stale_because != Cause.REISSUED else None)
        or (Cause.DAY_CAME if pk in asked else Cause.CORNERED_TIER)
        for pk, profile in profiles.items()
    }
    before = {pk: copy(profile) for pk, profile in profiles.items()}
    careers = recount(profiles)
    # This is an upsert because `bulk_update` builds a CASE for every cell and is many times slower.
    Profile.objects.bulk_create(
        profiles.values(), update_conflicts=True, unique_fields=["id"], update_fields=DERIVED_FIELDS
    )
    follow_protection(before, profiles.values())
    due = cards_due(profiles, careers)
    publish(
        profiles, [CardDraft(profile, type, revision, causes[profile.pk]) for profile, type, revision in due]
    )


def cards_due(
    profiles: dict[int, Profile], careers: defaultdict[int, Career]
) -> Iterator[tuple[Profile, CardType, CardRevision]]:
    """Yield an unsaved revision for each card that these recounted people should have.

    A Corner card follows the stored tiers of the fighters cornered.
    """
    cornered = _tiers_cornered([pk for pk, profile in profiles.items() if profile.crew_role])
    for pk, profile in profiles.items():
        if not profile.has_card:
            continue
        if revision := _fighter_revision(profile, careers[pk]):
            yield profile, CardType.FIGHTER, revision
        if profile.crew_role:
            basis = tiers.crew_basis(cornered[pk])
            revision = CardRevision(
                card_id=profile.corner_card_id, tier=basis["tier"], basis=basis, role=profile.crew_role
            )
            yield profile, CardType.CORNER, revision


def recount(profiles: dict[int, Profile]) -> defaultdict[int, Career]:
    """Set the profiles' `DERIVED_FIELDS` from what is verified, without saving, and return the careers."""
    careers, changes_on = careers_of(list(profiles))
    roles = dict(
        CrewApplication.objects.verified().filter(profile__in=profiles).values_list("profile", "role")
    )
    batches = Batch.objects.filter(pk__in={profile.batch_id for profile in profiles.values()})
    unpublished = set(batches.exclude(status=Batch.Status.PUBLISHED).values_list("pk", flat=True))
    set_protection(profiles.values())
    for pk, profile in profiles.items():
        career = careers[pk]
        tier = tiers.tier_of(career)
        profile.wins, profile.losses, profile.draws, profile.no_contests = career.tally()
        profile.form, profile.winning_run, profile.last_fought = form_of(career.results)
        profile.tier, profile.tier_rank = (tier, tier.rank) if tier else ("", -1)
        profile.discipline = next(iter(stats.disciplines_of(career)), "")
        profile.crew_role = roles.get(pk, "")
        counts = profile.is_proven and not (profile.merged_into_id or profile.batch_id in unpublished)
        profile.mentions_hidden = counts and (profile.is_protected or profile.hidden)
        profile.listed = counts and not profile.name_is_hidden
        consents = profile.listed and profile.identity_verified and profile.consent == Consent.GIVEN
        profile.has_card = consents and bool(tier or profile.crew_role)
        born = profile.birth_date
        due = (changes_on.get(pk), coming_of_age(born) if born and is_child(born) else None)
        profile.stale_because, profile.stale_on = "", min(filter(None, due), default=None)
    return careers


def _tiers_cornered(crew_ids: Collection[int]) -> defaultdict[int, dict[int, Tier]]:
    cornered: defaultdict[int, dict[int, Tier]] = defaultdict(dict)
    cornerings = Cornering.objects.verified().filter(profile__in=crew_ids).exclude(fighter__tier="")
    for crew_id, fighter_id, tier in cornerings.values_list("profile", "fighter", "fighter__tier"):
        cornered[crew_id][fighter_id] = Tier(tier)
    return cornered


def _fighter_revision(profile: Profile, career: Career) -> CardRevision | None:
    earned = earned_by(career)
    if earned is None:
        return None
    return CardRevision(
        card_id=profile.fighter_card_id, tier=earned.tier, **earned._asdict(), **career.tally()._asdict()
    )


def mark_stale(profiles: QuerySet[Profile], cause: Cause) -> None:
    """Mark profiles to be recomputed later.

    For a change to many careers, call this in its transaction, and `refresh_stale` afterwards.
    """
    profiles.update(stale_because=cause)


def refresh_stale(batch_size: int = BATCH_SIZE) -> int:
    """Recompute every stale profile, and return how many there were.

    Each batch commits, so a run that is interrupted resumes where it stopped.
    """
    done = 0
    for due in (Q(stale_because__gt=""), Q(stale_on__lte=timezone.localdate())):
        while ids := list(Profile.objects.filter(due).values_list("pk", flat=True)[:batch_size]):
            if done:
                time.sleep(PAUSE_SECONDS)
            refresh(ids)
            done += len(ids)
    return done
