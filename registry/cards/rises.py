"""Records when people's cards rise, and whether a recent result earned each rise."""

from collections.abc import Sequence
from datetime import timedelta
from typing import NamedTuple

from django.utils import timezone

from accounts.news.outbox import announce_quietly
from games.trading.enums import CardType, Tier
from registry import notifications
from registry.careers.queries import careers_of
from registry.careers.tiers import tier_of
from registry.enums import Cause
from registry.models import CardRise, Profile, Title

RECENT = timedelta(days=30)
"""A bout or title this recent can earn a fresh rise. It allows for the time that a review takes."""


class TierChange(NamedTuple):
    """A card whose new revision has another tier than its last, or that had none before."""

    profile: Profile
    card_id: str
    type: CardType
    before: Tier | None
    after: Tier
    cause: str


def record_rises(changes: Sequence[TierChange]) -> None:
    """Record the cards that have risen, and forget the rises of those that have fallen."""
    rising = []
    for change in changes:
        if _rank(change.after) < _rank(change.before):
            lost = [tier for tier in Tier if tier.rank > change.after.rank]
            CardRise.objects.filter(card=change.card_id, after__in=lost).delete()
        # A merge only puts together what was verified already.
        elif change.cause != Cause.MERGED:
            rising.append(change)
    earlier = _tiers_before_recent_results([each.profile for each in rising if each.type == CardType.FIGHTER])
    CardRise.objects.bulk_create(
        [_rise(change, earlier.get(change.card_id, change.after)) for change in rising],
        update_conflicts=True,
        unique_fields=["card", "after"],
        update_fields=["before", "at", "is_fresh"],
    )
    announce_quietly(
        notifications.ROSE, ((each.profile, {"card": each.card_id, "tier": each.after}) for each in rising)
    )


def _rise(change: TierChange, without_recent: Tier | None) -> CardRise:
    is_fresh = _rank(without_recent) < _rank(change.after)
    # Old bouts may have been verified along with the new, and the steps that they account for are no news.
    before = max(change.before, without_recent, key=_rank) if is_fresh else change.before
    return CardRise(card_id=change.card_id, before=before or "", after=change.after, is_fresh=is_fresh)


def _tiers_before_recent_results(fighters: Sequence[Profile]) -> dict[str, Tier | None]:
    """Return by card id the tier that each fighter has without their recent results, if they may have any."""
    day = timezone.localdate() - RECENT
    titles = Title.objects.verified().filter(profile__in=fighters, year__gte=day.year)
    crowned = set(titles.values_list("profile", flat=True))
    active = [each for each in fighters if each.pk in crowned or (each.last_fought or day) > day]
    if not active:
        return {}
    careers = careers_of([each.pk for each in active], as_of=day).by_profile
    return {each.fighter_card_id: tier_of(careers[each.pk]) for each in active}


def _rank(tier: Tier | None) -> int:
    return tier.rank if tier else -1
