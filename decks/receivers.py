"""Keeps stored decks up to date when a card or an owner's username changes."""

from collections.abc import Collection, Mapping
from typing import Any

from django.db.models.signals import post_save
from django.dispatch import receiver

from accounts.models import User
from decks.models import Deck
from decks.services.card_changes import update_decks_holding
from registry.signals import cards_changed


@receiver(cards_changed)
def on_cards_changed(card_ids: Collection[str], replaced_by: Mapping[str, str], **kwargs: Any) -> None:
    update_decks_holding(card_ids, replaced_by)


@receiver(post_save, sender=User)
def on_account_saved(
    instance: User, created: bool, update_fields: Collection[str] | None, **kwargs: Any
) -> None:
    """Let searches find an account's decks by its new username."""
    if created or (update_fields is not None and "username" not in update_fields):
        return
    decks = list(instance.decks.all())
    for deck in decks:
        deck.set_name(deck.name)
    Deck.objects.bulk_update(decks, ["search_text"])
