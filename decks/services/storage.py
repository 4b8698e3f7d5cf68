"""Writes a deck's cards, its history and whether it is legal, so that the three agree."""

from collections.abc import Mapping
from datetime import timedelta

from django.utils import timezone

from decks.models import Cause, Deck, DeckCard, DeckVersion, Use
from decks.services.legality import assess_counts, catalogue_digest
from games.trading.decks.rules import Assessment

SUMMARY_FIELDS = ["legal", "purse", "fighter_id", "discipline", "catalogue"]
VERSIONS_KEPT = 100
USED_VERSIONS_KEPT = 500
EDITS_MERGE_WITHIN = timedelta(minutes=2)


def store_cards(deck: Deck, counts: Mapping[str, int], cause: Cause) -> None:
    """Replace the cards of a deck that the caller has locked, as a new version."""
    counts = {id: count for id, count in counts.items() if count}
    before = deck.counts
    if deck.version and counts == before:
        return
    changed = {id for id in before.keys() | counts.keys() if before.get(id) != counts.get(id)}
    deck.cards.filter(card_id__in=changed).delete()
    DeckCard.objects.bulk_create(
        DeckCard(deck=deck, card_id=id, count=counts[id]) for id in changed & counts.keys()
    )
    deck.version += 1
    deck.updated_at = timezone.now()
    set_summary_fields(deck, assess_counts(counts))
    deck.save()
    _add_to_history(deck, counts, cause)


def set_summary_fields(deck: Deck, assessment: Assessment) -> None:
    """Copy onto a deck what lists show of its assessment, without saving."""
    fighter = assessment.fighter
    deck.legal = assessment.legal
    deck.purse = assessment.purse
    deck.fighter_id = fighter.id if fighter else ""
    deck.discipline = fighter.disciplines[0] if fighter else ""
    deck.catalogue = catalogue_digest()


def keep_version(deck: Deck, use: Use) -> None:
    """Mark the deck's version as used, so that later edits do not absorb it. This needs no lock."""
    # An edit may have absorbed it since the deck was read, in which case it is written again.
    DeckVersion.objects.bulk_create(
        [DeckVersion(deck=deck, number=deck.version, cause=Cause.EDITED, counts=deck.counts, used_for=use)],
        update_conflicts=True,
        unique_fields=["deck", "number"],
        update_fields=["used_for"],
    )


def _add_to_history(deck: Deck, counts: Mapping[str, int], cause: Cause) -> None:
    """Record a new version, merging a quick run of edits into one, and drop the oldest past the limits."""
    unused = deck.versions.filter(used_for="")
    same_sitting = unused.filter(
        number=deck.version - 1, cause=Cause.EDITED, created_at__gt=deck.updated_at - EDITS_MERGE_WITHIN
    )
    if cause == Cause.EDITED and same_sitting.update(number=deck.version, counts=counts):
        return
    deck.versions.create(number=deck.version, cause=cause, counts=counts)
    for versions, most in (unused, VERSIONS_KEPT), (deck.versions.exclude(used_for=""), USED_VERSIONS_KEPT):
        deck.versions.filter(id__in=versions.values("id")[most:]).delete()
