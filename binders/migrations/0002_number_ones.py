"""Gives No. 1 of each card that is already published to the account of the person on it."""

from typing import Any

from django.db import migrations
from django.utils import timezone


def give_number_ones(apps: Any, schema_editor: Any) -> None:
    copies, ledger, series = (apps.get_model("binders", name) for name in ("Copy", "LedgerEntry", "Series"))
    first_issues = apps.get_model("registry", "CardRevision").objects.filter(
        number=1, card__published=True, card__profile__owner__isnull=False
    )
    owed = first_issues.exclude(card__in=copies.objects.filter(serial=1).values("card")).order_by("pk")
    now = timezone.now()
    made = copies.objects.bulk_create(
        copies(
            card_id=card,
            serial=1,
            stamp_tier=tier,
            made_at=issued_at,
            owner_id=owner,
            acquired_by="number_one",
            acquired_at=now,
        )
        for card, tier, issued_at, owner in owed.values_list(
            "card", "tier", "created_at", "card__profile__owner"
        )
    )
    series.objects.bulk_create(
        (series(card_id=copy.card_id, last_serial=1) for copy in made), ignore_conflicts=True
    )
    ledger.objects.bulk_create(
        ledger(copy=copy, step="number_one", at=now, receiver_id=copy.owner_id, serial=1) for copy in made
    )


class Migration(migrations.Migration):
    # A child's card must have left public view first, or its No. 1 would be given out.
    dependencies = [("binders", "0001_initial"), ("registry", "0005_protect_children")]

    operations = [migrations.RunPython(give_number_ones, migrations.RunPython.noop)]
