"""Keeps a `Card` row in the database for each card in the trading game's catalogue."""

from typing import Any

from django.db import connections

from games.trading.cards.catalogue import catalogue
from registry.models import Card

DESCRIPTION_FIELDS = [
    *("type", "name", "tier", "tier_rank", "purse", "gas", "kind"),
    *("search_name", "search_text", "search_disciplines"),
]
"""The columns that `Card.describe` sets."""


def sync_catalogue(using: str, **kwargs: Any) -> None:
    """Make the stored cards match the catalogue. It runs after every `migrate`."""
    if Card._meta.db_table not in connections[using].introspection.table_names():
        return
    rows = []
    for card in catalogue().values():
        rows.append(Card(id=card.id, published=True))
        rows[-1].describe(card)
    cards = Card.objects.using(using)
    cards.bulk_create(
        rows, update_conflicts=True, unique_fields=["id"], update_fields=[*DESCRIPTION_FIELDS, "published"]
    )
    # A card that has left the catalogue keeps its row, for the decks and bouts that name it.
    cards.published().filter(profile=None).exclude(id__in=catalogue()).update(published=False)
