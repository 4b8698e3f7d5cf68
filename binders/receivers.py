"""Keeps copies in step with the registry, awards packs for bouts, and adds to a bout's page."""

from collections.abc import Collection
from typing import Any

from django.dispatch import receiver

from binders.bout_page import additions_for
from binders.models import Step
from binders.services import earning, people
from binders.signals import copies_moved
from binders.trades import lapsing
from bouts.additions import Addition
from bouts.services.access import Viewpoint
from bouts.signals import bout_ended, drawing_page
from registry.models import Card, Profile
from registry.signals import cards_changed, owner_changed, profiles_merged


@receiver(cards_changed)
def update_copies(card_ids: Collection[str], **kwargs: Any) -> None:
    people.update_copies(card_ids)
    lapsing.lapse_offers_of_uncollectable_cards(card_ids)


@receiver(copies_moved)
def lapse_other_offers(copy_ids: Collection[int], step: Step, ref: int | None, **kwargs: Any) -> None:
    lapsing.lapse_offers_of_moved_copies(copy_ids, step, ref)


@receiver(owner_changed)
def pass_on_number_one(profile_id: int, **kwargs: Any) -> None:
    people.settle_number_ones(Card.objects.filter(profile=profile_id))


@receiver(profiles_merged)
def merge_copies(keep: Profile, duplicate: Profile, **kwargs: Any) -> None:
    people.merge_copies(keep, duplicate)


@receiver(bout_ended)
def award_packs(bout_id: int, **kwargs: Any) -> None:
    earning.award_for_bout(bout_id)


@receiver(drawing_page)
def add_to_bout_page(viewpoint: Viewpoint, **kwargs: Any) -> list[Addition]:
    return additions_for(viewpoint)
