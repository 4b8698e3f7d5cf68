"""Checks, for `ringside audit`, that stored profiles and cards match the verified careers."""

from collections.abc import Collection, Iterable, Iterator
from copy import copy

from django.db.models import Model
from django.utils import timezone

from games.trading import cards as engine
from games.trading.cards.catalogue import catalogue
from games.trading.enums import Tier
from registry.cards.catalogue import DESCRIPTION_FIELDS
from registry.cards.issuing import DERIVED_FIELDS, cards_due, recount
from registry.cards.revisions import RECORD_FIELDS, REVISION_FIELDS
from registry.enums import Cause
from registry.models import Card, CardRevision, CardRise, Profile


def problems(profile_ids: Collection[int]) -> Iterator[str]:
    """Yield a sentence for each way in which these profiles or their cards differ from a recount."""
    stored = Profile.objects.in_bulk(profile_ids)
    recounted = {pk: copy(profile) for pk, profile in stored.items()}
    careers = recount(recounted)
    settled = {pk: profile for pk, profile in recounted.items() if not _is_owed_a_refresh(stored[pk])}
    for pk, profile in settled.items():
        # A card that only waits for its reissue is checked in all that the reissue will leave alone.
        profile.stale_because = stored[pk].stale_because
        yield from _differences(f"Profile {pk}", stored[pk], profile, DERIVED_FIELDS)

    cards = Card.objects.published().filter(profile__in=settled).select_related("revision").in_bulk()
    for profile, _, revision in cards_due(settled, careers):
        yield from _card_problems(cards.pop(revision.card_id, None), revision, profile)
    for card_id in cards:
        yield f"Card {card_id}: it is published, but what is verified supports no card."
    rises = CardRise.objects.filter(card__profile__in=profile_ids)
    for card_id, rank, tier in rises.values_list("card", "card__tier_rank", "after"):
        if Tier(tier).rank > rank:
            yield f"Card {card_id}: it is said to have risen to {Tier(tier).label}, but is below that."


def catalogue_problems(card_ids: Collection[str]) -> Iterator[str]:
    """Yield a sentence for each way in which these cards' rows differ from the game's catalogue."""
    rows = Card.objects.published().in_bulk(card_ids)
    for card_id in card_ids:
        if card_id not in catalogue():
            yield f"Card {card_id}: it is published, but is not in the catalogue."
        elif card_id not in rows:
            yield f"Card {card_id}: it is in the catalogue, but is not published."
        else:
            yield from _description_problems(rows[card_id], catalogue()[card_id])


def catalogue_ids() -> list[str]:
    """Return the ids of the cards that are in the catalogue, or are published as if they were."""
    return sorted({*catalogue(), *Card.objects.published().filter(profile=None).values_list("id", flat=True)})


def _is_owed_a_refresh(profile: Profile) -> bool:
    is_stale = profile.stale_because not in ("", Cause.REISSUED)
    return is_stale or bool(profile.stale_on and profile.stale_on <= timezone.localdate())


def _card_problems(card: Card | None, due: CardRevision, person: Profile) -> Iterator[str]:
    if card is None or card.revision is None:
        yield f"Card {due.card_id}: what is verified supports it, but it is not published."
    else:
        is_waiting = person.stale_because == Cause.REISSUED and card.revision.is_first_edition
        fields = ("card_id", *(RECORD_FIELDS if is_waiting else REVISION_FIELDS))
        yield from _differences(f"Card {card.id}, its revision", card.revision, due, fields)
        yield from _description_problems(card, due.playable(person.name), person)


def _description_problems(row: Card, card: engine.Card, person: Profile | None = None) -> Iterator[str]:
    due = Card()
    due.describe(card, person)
    return _differences(f"Card {row.id}", row, due, DESCRIPTION_FIELDS)


def _differences(subject: str, stored: Model, due: Model, fields: Iterable[str]) -> Iterator[str]:
    for field in fields:
        found, wanted = getattr(stored, field), getattr(due, field)
        if found != wanted:
            yield f"{subject}: {field} is “{found}”, and should be “{wanted}”."
