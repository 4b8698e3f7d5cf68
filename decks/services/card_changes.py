"""Rechecks stored decks when a card is revised, retired or merged, or a release changes the catalogue."""

from collections import Counter
from collections.abc import Collection, Mapping

from django.db import transaction
from django.db.models import QuerySet

from accounts.news.outbox import announce
from decks import notifications
from decks.models import Cause, Deck, DeckCard
from decks.services.legality import CardLookup, catalogue_digest
from decks.services.storage import SUMMARY_FIELDS, set_summary_fields, store_cards
from games.trading.decks.rules import STANDARD

BATCH = 200


@transaction.atomic
def update_decks_holding(card_ids: Collection[str], replaced_by: Mapping[str, str]) -> None:
    """Swap merged cards for their survivors, and recheck every deck that holds a changed card."""
    for deck in _locked_decks_holding(replaced_by):
        was_legal = deck.legal
        counts: Counter[str] = Counter()
        for id, count in deck.counts.items():
            # Two profiles of one person in one deck become that person once.
            counts |= {replaced_by.get(id, id): count}
        store_cards(deck, counts, Cause.MERGED)
        if was_legal and not deck.legal:
            _tell_owner(deck, CardLookup(counts))
    _recheck(_locked_decks_holding(card_ids).prefetch_related("cards"))


@transaction.atomic
def recheck_stale_decks() -> bool:
    """Recheck a batch of decks last checked against another catalogue. Return whether more may remain."""
    digest = catalogue_digest()
    # Two ranges can use the index, where "not equal" would read every deck on every sweep.
    stale = Deck.objects.filter(catalogue__lt=digest) | Deck.objects.filter(catalogue__gt=digest)
    return (
        _recheck(stale.order_by().select_for_update(skip_locked=True).prefetch_related("cards")[:BATCH])
        == BATCH
    )


def _locked_decks_holding(card_ids: Collection[str]) -> QuerySet[Deck]:
    holders = DeckCard.objects.filter(card_id__in=list(card_ids)).values("deck_id")
    return Deck.objects.filter(id__in=holders).order_by("id").select_for_update()


def _recheck(decks: QuerySet[Deck]) -> int:
    cards = CardLookup(id for deck in decks for id in deck.counts)
    for deck in decks:
        was_legal = deck.legal
        set_summary_fields(deck, cards.assess(deck.counts))
        if was_legal and not deck.legal:
            _tell_owner(deck, cards)
    Deck.objects.bulk_update(decks, SUMMARY_FIELDS, batch_size=BATCH)
    return len(decks)


def _tell_owner(deck: Deck, cards: CardLookup) -> None:
    """Tell an owner why their deck is no longer legal."""
    cost = cards.assess(deck.counts).purse
    if not cards.playable.keys() >= deck.counts.keys():
        announce(notifications.CARD_RETIRED, deck, [deck.owner_id])
    elif cost > STANDARD.purse:
        announce(notifications.OVER_PURSE, deck, [deck.owner_id], cost=cost, purse=STANDARD.purse)
    else:
        announce(notifications.CARD_CHANGED, deck, [deck.owner_id])
