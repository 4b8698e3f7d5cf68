"""Takes images off the disk when what they show has changed or been withdrawn."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from django.db import transaction

from registry.faces.images import forget_images
from registry.models import Profile


def forget_changed_cards(card_ids: Sequence[str], **kwargs: Any) -> None:
    transaction.on_commit(partial(forget_images, list(card_ids)))


def forget_changed_profile(instance: Profile, created: bool, **kwargs: Any) -> None:
    if not created:
        forget_changed_cards([instance.fighter_card_id, instance.corner_card_id])
