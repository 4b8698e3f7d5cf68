"""Adds collectors and a million copies to the big site, and plans what some of them ask for."""

from collections import Counter
from collections.abc import Iterator
from datetime import timedelta
from itertools import cycle
from random import Random
from urllib.parse import urlencode

from django.contrib.auth.hashers import make_password
from django.db import connection, transaction
from django.db.models import Count, F, Max
from django.db.models.functions import Mod
from django.utils import timezone

from accounts.models import User
from benchmarks.content.people import insert_rows, made_up_word
from benchmarks.content.players import session_of
from binders.models import Copy, Follow, Pack, PackKind, Series, Step, Want
from binders.models.copies import OWN_SERIAL
from binders.odds import SLOTS
from binders.services.packs import STARTING
from binders.views.binders import POCKETS_A_SPREAD
from games.trading.cards.catalogue import catalogue
from games.trading.enums import CardType, Discipline
from registry.models import Card, Organisation, RecordEntry, Show, ShowBout, ShowCorner, ShowSheet
from registry.models.shows import BOUT_FACTS, SheetKind, SheetStatus

COLLECTORS = 10_000
PACKS = 200_000
SHOWS = 1000
_BOUTS_A_SHOW = 10
# The keenest have opened this many times the packs of the idlest, which makes binders of about 5,000 copies.
_KEENEST = 200


@transaction.atomic
def add_collectors() -> None:
    """Add all of it once. The cards are rolled with the real odds, and written in bulk."""
    if User.objects.filter(username="collector0").exists():
        return
    with connection.cursor() as cursor:
        # Rows land all over the indexes, which SQLite's usual 2 MB cannot hold.
        cursor.execute("PRAGMA cache_size = -1000000")
    dice, joined = Random(4), timezone.now() - timedelta(days=400)
    password = make_password(dice.randbytes(16).hex())
    users = User.objects.bulk_create(
        User(username=f"collector{number}", password=password, date_joined=joined)
        for number in range(COLLECTORS)
    )
    ids = [user.pk for user in users]
    fighters = Card.objects.published().exclude(profile=None).order_by("pk")
    fighter_ids = list(fighters.values_list("pk", flat=True))
    keenness = [min(dice.paretovariate(1.2), _KEENEST) for _ in ids]
    openers = ids + dice.choices(ids, keenness, k=PACKS - COLLECTORS)
    _add_packs(openers, fighter_ids, dice)
    insert_rows(Want, _wants(Counter(openers), fighter_ids, dice))
    insert_rows(Follow, _follows(Counter(openers), list(fighters.values_list("profile", flat=True)), dice))
    _add_results(dice)


def _add_packs(openers: list[int], fighters: list[str], dice: Random) -> None:
    """Open a pack for each of these accounts in turn. The first of each is its starting pack."""
    last_pack, last_copy = (model.objects.aggregate(id=Max("pk", default=0))["id"] for model in (Pack, Copy))
    began, between = timezone.now() - timedelta(days=366), timedelta(days=365) / len(openers)
    times = [began + number * between for number in range(len(openers))]
    stamps = [connection.ops.adapt_datetimefield_value(time) for time in times]
    insert_rows(
        Pack,
        (
            {
                "user_id": user,
                "kind": (PackKind.STARTING if number < COLLECTORS else PackKind.EARNED).value,
                "cause": STARTING if number < COLLECTORS else f"benchmark:{number}",
                "day": times[number].date().isoformat(),
                "opened_at": stamps[number],
            }
            for number, user in enumerate(openers)
        ),
    )
    packs = list(Pack.objects.filter(pk__gt=last_pack).order_by("pk").values_list("pk", flat=True))
    tiers = dict(Card.objects.values_list("pk", "tier"))
    serials = Counter(dict.fromkeys(fighters, OWN_SERIAL))

    def copies() -> Iterator[dict]:
        for pack, user, stamp in zip(packs, openers, stamps, strict=True):
            shared = {"pack_id": pack, "owner_id": user, "made_at": stamp, "acquired_at": stamp}
            for slot in SLOTS:
                is_fighter = slot.roll_person(dice) == CardType.FIGHTER
                card = dice.choice(fighters) if is_fighter else slot.roll_catalogue_card(dice)
                serials[card] += 1
                yield {"card_id": card, "serial": serials[card], "stamp_tier": tiers[card], **shared}

    insert_rows(Copy, (row | {"acquired_by": Step.PACK.value} for row in copies()))
    Series.objects.bulk_create(Series(card_id=card, last_serial=last) for card, last in serials.items())
    with connection.cursor() as cursor:
        cursor.execute(
            """INSERT INTO binders_ledgerentry (copy_id, step, at, receiver_id, ref, serial)
            SELECT id, acquired_by, made_at, owner_id, pack_id, serial FROM binders_copy WHERE id > %s""",
            [last_copy],
        )
    starting = Copy.objects.filter(pack__in=Pack.objects.filter(kind=PackKind.STARTING))
    starting.update(showcased_at=F("made_at"))


def _wants(packs: Counter[int], fighters: list[str], dice: Random) -> Iterator[dict]:
    """Yield want lists that are half catalogue and half fighters, and longer for keener collectors."""
    for user, opened in packs.items():
        for cards in (sorted(catalogue()), fighters):
            for card in dice.sample(cards, min(5 + opened // 4, 100, len(cards))):
                yield {"user_id": user, "card_id": card}


def _follows(packs: Counter[int], people: list[int], dice: Random) -> Iterator[dict]:
    gyms = list(Organisation.objects.gyms().order_by("pk").values_list("pk", flat=True))
    for user, opened in packs.items():
        for person in dice.sample(people, min(5 + opened // 2, 200, len(people))):
            yield {"user_id": user, "profile_id": person}
        for gym in dice.sample(gyms, min(1 + opened // 20, 20, len(gyms))):
            yield {"user_id": user, "gym_id": gym}


def _add_results(dice: Random) -> None:
    """Gather some of the records' bouts into shows, which make sets."""
    promoter = Organisation.objects.create(kind="promoter", name="Provincial League", status="verified")
    linked = RecordEntry.objects.verified().exclude(opponent=None).select_related("fighter", "opponent")
    entries = iter(linked.alias(lot=Mod("pk", 7)).filter(lot=0).order_by("pk")[: SHOWS * _BOUTS_A_SHOW])
    for _ in range(SHOWS):
        day = timezone.localdate() - timedelta(dice.randint(30, 3000))
        details = {"name": f"{made_up_word(dice)} Fight Night", "date": day, "town": made_up_word(dice)}
        show = Show.objects.create(promoter=promoter, discipline="boxing", **details)
        sheet = ShowSheet.objects.create(
            show=show, kind=SheetKind.RESULTS, status=SheetStatus.PUBLISHED, **details
        )
        bouts = ShowBout.objects.bulk_create(
            ShowBout(
                sheet=sheet, number=number, entry=entry, **{name: getattr(entry, name) for name in BOUT_FACTS}
            )
            for number, entry in zip(range(_BOUTS_A_SHOW), entries, strict=False)
        )
        ShowCorner.objects.bulk_create(
            ShowCorner(
                bout=bout, is_blue=bool(side), name=who.name, person=2 * bout.number + side, profile=who
            )
            for bout in bouts
            for side, who in enumerate([bout.entry.fighter, bout.entry.opponent])
        )


def visits(each: int) -> dict[str, list[tuple[str, str, str]]]:
    """Return that many requests of every kind, each as a collector's session, a method and an address."""
    assert Copy.objects.count() >= PACKS * len(SLOTS)
    dice = Random(5)
    collectors = list(User.objects.filter(username__startswith="collector").order_by("pk"))
    sizes = dict(Copy.objects.values_list("owner").annotate(Count("pk")))
    # Those who hold the most come back the most, so a visitor is as likely as their binder is large.
    visitors = dice.choices(collectors, [sizes[user.pk] for user in collectors], k=each)
    largest = sorted(collectors, key=lambda user: -sizes[user.pk])[:20]
    # Each has one daily pack to open.
    openers = iter(sorted(collectors, key=lambda user: dice.expovariate(sizes[user.pk])))
    gyms = list(Organisation.objects.gyms().order_by("pk").values_list("pk", flat=True))
    shows = list(
        ShowSheet.objects.filter(kind=SheetKind.RESULTS).order_by("pk").values_list("show", flat=True)
    )
    sets = {"gym": gyms, "show": shows, "discipline": list(Discipline)}

    def binder(user: User) -> str:
        """Return the address of a binder's page. Half are first pages, and the rest any page at all."""
        pages = max(1, user.copies.values("card").distinct().count() // POCKETS_A_SPREAD)
        query = {
            "page": dice.choice([1, dice.randint(1, pages)]),
            "order": dice.choice(["", "tier", "name"]),
            **dice.choice([{}, {}, {"show": "people"}, {"show": "doubles"}, {"search": "ka"}]),
        }
        return f"/binders/{user.username}/?{urlencode(query)}"

    def one_set() -> str:
        kind = dice.choice(list(sets))
        return f"/binder/sets/{kind}/{dice.choice(sets[kind])}/"

    def asking(address, users=visitors, method="GET") -> list[tuple[str, str, str]]:
        return [
            (session_of(user), method, address(user)) for user, _ in zip(users, range(each), strict=False)
        ]

    return {
        "Opening a pack, and its page": asking(lambda user: "/packs/open/", openers, "POST"),
        "Opening a pack by the API": asking(lambda user: "/api/v1/packs/open/", openers, "POST"),
        "Binder": asking(binder),
        "Binder, the 20 largest": asking(binder, cycle(largest)),
        "Somebody else's binder": asking(lambda user: binder(dice.choice(visitors))),
        "A binder's sets": asking(lambda user: f"/binders/{user.username}/sets/"),
        "One set": asking(lambda user: one_set()),
        "Want list": asking(lambda user: f"/binders/{user.username}/wants/"),
        "One copy": asking(lambda user: user.copies.latest("pk").get_absolute_url()),
        "Own copies by the API": asking(lambda user: "/api/v1/copies/?mine=true"),
        "Feed": asking(lambda user: "/feed/"),
        "Trade suggestions": asking(lambda user: "/trades/suggestions/"),
    }
