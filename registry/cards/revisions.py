"""Issues, revises and retires people's cards."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from accounts.news.kinds import Kind
from accounts.news.outbox import Fact, Item, announce_all
from games.trading.enums import CardType, Tier
from registry import notifications
from registry.cards.catalogue import DESCRIPTION_FIELDS
from registry.cards.rises import TierChange, record_rises
from registry.enums import Cause, Consent
from registry.models import Card, CardRevision, Profile
from registry.signals import cards_changed

RECORD_FIELDS = ("tier", "basis", "disciplines", "wins", "losses", "draws", "no_contests", "role")
"""A reissue leaves these fields as they were."""
REVISION_FIELDS = (*RECORD_FIELDS, "stat_sources", "signature_basis")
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
    news: list[Item] = []
    for card in retired:
        card.published, card.name, card.search_name, card.search_text = False, "", "", ""
        profile = profiles[card.profile_id or 0]
        if profile.consent == Consent.GIVEN and not profile.name_is_hidden:
            news.append(_for_owner(notifications.CARD_RETIRED, profile, type=card.type))

    issued, renamed, moved = [], [], []
    for draft in drafts:
        card = cards.get(draft.revision.card_id) or Card(id=draft.revision.card_id, profile=draft.profile)
        if not card.published or not _same(card.revision, draft.revision):
            news += _news_of_revision(card, draft)
            before, after = Tier(card.tier) if card.revision else None, Tier(draft.revision.tier)
            if before != after:
                moved.append(TierChange(draft.profile, card.id, draft.type, before, after, draft.cause))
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
    if moved:
        record_rises(moved)
    announce_all(item for item in news if any(item.readers))
    # A merge announces the cards that it retires itself, with their replacements.
    unmerged = [card for card in retired if not profiles[card.profile_id or 0].merged_into_id]
    _send_cards_changed([*issued, *unmerged])


def _same(current: CardRevision | None, draft: CardRevision, fields: Sequence[str] = REVISION_FIELDS) -> bool:
    return all(getattr(current, field) == getattr(draft, field) for field in fields)


def _revise(card: Card, draft: CardDraft) -> None:
    revision, last = draft.revision, card.revision
    revision.number = last.number + 1 if last else 1
    revision.cause = draft.cause if card.published else Cause.ISSUED
    if _is_owed_a_reissue(card) and _same(last, revision, RECORD_FIELDS):
        revision.cause = Cause.REISSUED
    card.describe(revision.playable(draft.profile.name), draft.profile)
    card.revision, card.published = revision, True


def _is_owed_a_reissue(card: Card) -> bool:
    return bool(card.published and card.revision and card.revision.is_first_edition)


def _news_of_revision(card: Card, draft: CardDraft) -> Iterator[Item]:
    """Yield what the owner should hear, given the card as it is before the draft replaces it."""
    tier, before = Tier(draft.revision.tier), Tier(card.tier) if card.published else None
    facts = {"type": draft.type, "tier": tier}
    if before is None:
        yield _for_owner(notifications.CARD_ISSUED, draft.profile, **facts)
    elif tier.rank > before.rank:
        yield _for_owner(notifications.CARD_UPGRADED, draft.profile, **facts, before=before)
    elif tier.rank < before.rank:
        yield _for_owner(notifications.CARD_DROPPED, draft.profile, **facts, before=before, cause=draft.cause)
    if _is_owed_a_reissue(card):
        signature = draft.revision.signature_basis["id"]
        yield _for_owner(notifications.CARD_REISSUED, draft.profile, signature=signature)


def _for_owner(kind: Kind[Profile], profile: Profile, **facts: Fact) -> Item:
    return Item(kind, profile, [profile.owner_id], facts)


def _send_cards_changed(cards: Collection[Card]) -> None:
    if cards:
        cards_changed.send(Card, card_ids=[card.id for card in cards], replaced_by={})
