"""Adds weight classes, gyms, bills and rises to the big site, and a fan who follows as many as one may."""

from datetime import timedelta
from random import Random

from django.db import transaction
from django.db.models import F
from django.db.models.functions import Mod
from django.utils import timezone

from accounts.models import User
from benchmarks.content.people import made_up_word
from binders.following.follows import MOST_FIGHTERS, MOST_GYMS
from binders.models import Follow
from registry.enums import Consent, Status
from registry.models import (
    Card,
    CardRise,
    Membership,
    Organisation,
    Profile,
    Show,
    ShowBout,
    ShowCorner,
    ShowSheet,
)
from registry.models.shows import SheetKind, SheetStatus
from registry.models.weight_classes import WEIGHT_CLASSES, weight_key

ROSTERS = [100] * MOST_GYMS + [25] * 1000
WITHDRAWN = 1000
BILLS = 200
FRESH_RISES = 300


@transaction.atomic
def add_fans() -> None:
    """Add all of it once. The fan is the first account, whose pages are timed."""
    if Follow.objects.exists():
        return
    dice, fan = Random(3), User.objects.earliest("pk")
    for number, name in enumerate(WEIGHT_CLASSES):
        weighing = Profile.objects.alias(lot=Mod(F("pk") / 10, len(WEIGHT_CLASSES))).filter(lot=number)
        weighing.update(weight_class=name, search_weight=weight_key(name))
    gone = list(
        Profile.objects.filter(has_card=False).order_by("pk").values_list("pk", flat=True)[:WITHDRAWN]
    )
    Profile.objects.filter(pk__in=gone).update(consent=Consent.WITHDRAWN, listed=False)
    by_length = Profile.objects.public().order_by((F("wins") + F("losses")).desc(), "pk")
    people = list(by_length.values_list("pk", flat=True))
    followed = people[:20] + dice.sample(people[20:], MOST_FIGHTERS - 20)
    gyms = _add_gyms(people, dice)
    Follow.objects.bulk_create(Follow(user=fan, profile_id=pk) for pk in followed)
    Follow.objects.bulk_create(Follow(user=fan, gym=gym) for gym in gyms[:MOST_GYMS])
    _add_bills(people, dice)
    _add_rises(dice)


def _add_gyms(people: list[int], dice: Random) -> list[Organisation]:
    gyms = Organisation.objects.bulk_create(
        Organisation(kind="gym", name=f"{made_up_word(dice)} Gym", status=Status.VERIFIED) for _ in ROSTERS
    )
    members = iter(dice.sample(people, sum(ROSTERS)))
    Membership.objects.bulk_create(
        Membership(gym=gym, profile_id=next(members), status="joined", confirmed_at=timezone.now())
        for gym, size in zip(gyms, ROSTERS, strict=True)
        for _ in range(size)
    )
    return gyms


def _add_bills(people: list[int], dice: Random) -> None:
    promoter = Organisation.objects.create(kind="promoter", name="National League", status=Status.VERIFIED)
    for _ in range(BILLS):
        day = timezone.localdate() + timedelta(dice.randint(365, 730))
        details = {"name": f"{made_up_word(dice)} Fight Night", "date": day, "town": made_up_word(dice)}
        show = Show.objects.create(promoter=promoter, discipline="boxing", **details)
        bill = ShowSheet.objects.create(
            show=show, kind=SheetKind.BILL, status=SheetStatus.PUBLISHED, **details
        )
        bouts = ShowBout.objects.bulk_create(
            ShowBout(sheet=bill, number=number, discipline="boxing", bout_class="pro") for number in range(10)
        )
        fighters = Profile.objects.filter(pk__in=dice.sample(people, 2 * len(bouts))).order_by("pk")
        ShowCorner.objects.bulk_create(
            ShowCorner(bout=bouts[n // 2], is_blue=n % 2 == 1, name=person.name, person=n, profile=person)
            for n, person in enumerate(fighters)
        )


def _add_rises(dice: Random) -> None:
    """Give every card a rise. The fresh ones are dated ahead, so that a site that is kept still has them."""
    cards = list(Card.objects.exclude(profile=None).order_by("pk").values_list("pk", "tier"))
    fresh, now = set(dice.sample(range(len(cards)), FRESH_RISES)), timezone.now()
    CardRise.objects.all().delete()
    CardRise.objects.bulk_create(
        CardRise(
            card_id=pk,
            after=tier,
            is_fresh=number in fresh,
            at=now + timedelta(365 if number in fresh else -dice.randint(8, 9000)),
        )
        for number, (pk, tier) in enumerate(cards)
    )
