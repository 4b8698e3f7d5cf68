"""Issues, revises and retires people's cards."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from accounts.news.kinds import Kind
from accounts.news.outbox import Fact, announce
from games.trading.enums import CardType, Tier
from registry import notifications
from registry.cards.catalogue import DESCRIPTION_FIELDS
from registry.enums import Cause, Consent
from registry.models import Card, CardRevision, Profile
from registry.signals import cards_changed

REVISION_FIELDS = (
    "tier",
    "basis",
    "disciplines",
    "stat_sources",
    "wins",
    "losses",
    "draws",
    "no_contests",
    "role",
)
"""A card gets a new revision when any of these fields changes."""


class CardDraft(NamedTuple):
    """A person's card as it should now be, with the reason for any change."""

    profile: Profile
    type: CardType
    revision: CardRevision
    cause: str


def publish(profiles: dict[int, Profile], drafts: Sequence[CardDraft]) -> None:
    """Make these people's cards match the drafts. A card of theirs that has no draft is retired."""
    cards = Card.objects.filter(profile__in=profiles).select_related("revision").in_bulk()
    wanted = {draft.revision.card_id for draft in drafts}
    retired = [card for card in cards.values() if card.published and card.id not in wanted]
    for card in retired:
        card.published, card.name, card.search_name, card.search_text = False, "", "", ""
        _announce_retirement(card, profiles[card.profile_id or 0])

    issued, renamed = [], []
    for draft in drafts:
        card = cards.get(draft.revision.card_id) or Card(id=draft.revision.card_id, profile=draft.profile)
        if not card.published or not _same(card.revision, draft.revision):
            _revise(card, draft)
            issued.append(card)
        elif (card.name, card.search_text) != (draft.profile.name, draft.profile.search_text):
            card.describe(draft.revision.playable(draft.profile.name), draft.profile)
            renamed.append(card)

    # A card and its first revision point at each other. Foreign keys are checked only at the commit.
    CardRevision.objects.bulk_create(card.revision for card in issued if card.revision)
    Card.objects.bulk_create(
        [*retired, *issued, *renamed],
        update_conflicts=True,
        unique_fields=["id"],
        update_fields=[*DESCRIPTION_FIELDS, "published", "revision"],
    )
    # A merge announces the cards that it retires itself, with their replacements.
    unmerged = [card for card in retired if not profiles[card.profile_id or 0].merged_into_id]
    _send_cards_changed([*issued, *unmerged])


def _same(current: CardRevision | None, draft: CardRevision) -> bool:
    return all(getattr(current, field) == getattr(draft, field) for field in REVISION_FIELDS)


def _revise(card: Card, draft: CardDraft) -> None:
    revision, last = draft.revision, card.revision
    revision.number = last.number + 1 if last else 1
    revision.cause = draft.cause if card.published else Cause.ISSUED
    _announce_revision(draft, Tier(card.tier) if card.published else None)
    card.describe(revision.playable(draft.profile.name), draft.profile)
    card.revision, card.published = revision, True


def _announce_revision(draft: CardDraft, before: Tier | None) -> None:
    tier = Tier(draft.revision.tier)
    card = {"type": draft.type, "tier": tier}
    if before is None:
        _notify_owner(notifications.CARD_ISSUED, draft.profile, **card)
    elif tier.rank > before.rank:
        _notify_owner(notifications.CARD_UPGRADED, draft.profile, **card, before=before)
    elif tier.rank < before.rank:
        _notify_owner(notifications.CARD_DROPPED, draft.profile, **card, before=before, cause=draft.cause)


def _announce_retirement(card: Card, profile: Profile) -> None:
    if profile.consent == Consent.GIVEN:
        _notify_owner(notifications.CARD_RETIRED, profile, type=card.type)


def _notify_owner(kind: Kind[Profile], profile: Profile, **facts: Fact) -> None:
    if profile.owner_id:
        announce(kind, profile, [profile.owner_id], **facts)


def _send_cards_changed(cards: Collection[Card]) -> None:
    if cards:
        cards_changed.send(Card, card_ids=[card.id for card in cards], replaced_by={})
