"""Writing a deck's cards, history and standing together. The caller holds the deck's lock."""

from collections.abc import Mapping
from datetime import timedelta

from django.utils import timezone

from decks.legality import assess_counts, catalogue_digest
from decks.models import Cause, Deck, DeckCard
from games.trading.deck_rules import Assessment

STANDING = ["legal", "purse", "fighter_id", "discipline", "catalogue"]
VERSIONS_KEPT = 100
ONE_SITTING = timedelta(minutes=2)


def store_cards(deck: Deck, counts: Mapping[str, int], cause: Cause) -> None:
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
    set_standing(deck, assess_counts(counts))
    deck.save()
    _remember(deck, counts, cause)


def set_standing(deck: Deck, assessment: Assessment) -> None:
    fighter = assessment.fighter
    deck.legal = assessment.legal
    deck.purse = assessment.purse
    deck.fighter_id = fighter.id if fighter else ""
    deck.discipline = fighter.disciplines[0] if fighter else ""
    deck.catalogue = catalogue_digest()


def _remember(deck: Deck, counts: Mapping[str, int], cause: Cause) -> None:
    last = deck.versions.first()
    if last and cause == last.cause == Cause.EDITED and last.created_at > deck.updated_at - ONE_SITTING:
        last.number, last.counts = deck.version, counts
        last.save()
        return
    deck.versions.create(number=deck.version, cause=cause, counts=counts)
    if forgotten := list(deck.versions.values_list("id", flat=True)[VERSIONS_KEPT:]):
        deck.versions.filter(id__in=forgotten).delete()
