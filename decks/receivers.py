from collections.abc import Collection, Mapping
from typing import Any

from django.dispatch import receiver

from decks.following import follow_cards
from registry.signals import cards_changed


@receiver(cards_changed)
def on_cards_changed(card_ids: Collection[str], replaced_by: Mapping[str, str], **kwargs: Any) -> None:
    follow_cards(card_ids, replaced_by)
