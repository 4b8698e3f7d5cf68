"""Says which packs wait for an account, and opens them."""

from contextlib import suppress
from random import Random, SystemRandom
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Count, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.services.standing import require_not_suspended
from binders.models import Pack, PackKind, Step
from binders.models.copies import collectable
from binders.odds import SLOTS, Slot, catalogue_by_tier
from binders.services.copies import NotCollectable, collectable_cards_of, lock_accounts, make_copies
from common.db.built_once import built_once
from common.db.plain_sql import Columns
from common.errors import Conflict
from games.trading.enums import CardType, Tier
from registry.models import Card, Profile

DICE: Random = SystemRandom()
STARTING = "starting"
_GUESSES = 60
_PACKS = Columns(Pack)


class NoPack(Conflict):
    code = "no_pack"

    def __init__(self) -> None:
        super().__init__(_("You have no pack to open. Win a bout for one, or come back tomorrow."))


def waiting_packs(user: User) -> list[Pack]:
    """Return the packs that the user may open now, in the order in which they are opened.

    A starting or daily pack among them is not yet saved. The daily ones begin on the day after the starting
    pack is opened, and one that is not opened on its day is gone.
    """
    today = timezone.localdate()
    daily = f"daily:{today}"
    # Every page of a binder asks this, to put a count on its tab.
    rows = _PACKS.where(
        "user_id = %s AND (opened_at IS NULL OR cause IN (%s, %s)) ORDER BY id", user.pk, STARTING, daily
    )
    stored = {pack.cause: pack for pack in rows}
    earned = [pack for pack in stored.values() if pack.opened_at is None]
    if STARTING not in stored:
        return [Pack(user=user, kind=PackKind.STARTING, cause=STARTING, day=today), *earned]
    if stored[STARTING].day < today and daily not in stored:
        return [Pack(user=user, kind=PackKind.DAILY, cause=daily, day=today), *earned]
    return earned


@transaction.atomic
def open_pack(user: User, cause: str = "", dice: Random | None = None) -> Pack:
    """Open the pack with this cause, or else the next that waits, and make its copies.

    Naming a pack that is already open returns it as it is, so a request can safely be repeated.
    """
    account = lock_accounts([user.pk]).get(user.pk)
    if account is None or not account.is_active:
        raise NoPack
    require_not_suspended(account)
    if cause and (opened := account.packs.filter(cause=cause).exclude(opened_at=None).first()):
        return opened
    pack = next((pack for pack in waiting_packs(account) if cause in ("", pack.cause)), None)
    if pack is None:
        raise NoPack
    pack.opened_at = timezone.now()
    pack.save()
    for _try in range(2):
        # A person may withdraw, opt out or be merged between the draw and the lock on their profile.
        with suppress(NotCollectable):
            make_copies(draw_cards(dice or DICE), account, Step.PACK, pack=pack)
            return pack
    raise Conflict(_("The cards changed while your pack was being opened. Open it again."))


def draw_cards(dice: Random) -> list[str]:
    """Return the ids of the cards for one pack."""
    return [_draw(slot, dice) for slot in SLOTS]


def _draw(slot: Slot, dice: Random) -> str:
    person = slot.roll_person(dice)
    return (person and _any_persons_card(person, dice)) or slot.roll_catalogue_card(dice)


def _any_persons_card(type: CardType, dice: Random) -> str | None:
    """Return the id of one of the people's cards of this type, each as likely as any other.

    The first of some random profiles to have such a card is a fair pick, and needs no count of a large
    registry. If none has one, the cards are few enough to list.
    """
    [(highest,)] = _last_profile() or [(1,)]
    guesses = [dice.randint(1, highest) for _guess in range(_GUESSES)]
    found: dict[int, str] = {
        person: id for person, id, its_type in collectable_cards_of(guesses) if its_type == type
    }
    if found:
        return next(found[guess] for guess in guesses if guess in found)
    every = sorted(_peoples_cards().filter(type=type).values_list("pk", flat=True))
    return dice.choice(every) if every else None


@built_once
def _last_profile() -> QuerySet[Profile, Any]:
    return Profile.objects.order_by("-pk").values_list("pk")[:1]


def _peoples_cards() -> QuerySet[Card]:
    return Card.objects.filter(collectable(), profile__isnull=False)


class Odds(NamedTuple):
    """What a pack may hold today. An outcome is a type of real person's card, or a tier of the catalogue."""

    slots: list[dict[CardType | Tier, float]]
    """For each card of a pack, each outcome's percentage chance."""
    cards: dict[CardType | Tier, int]
    """How many cards share each outcome."""


def published_odds() -> Odds:
    counts = _peoples_cards().values_list("type").annotate(Count("pk")).order_by("-type")
    people = {CardType(type): count for type, count in counts}
    tiers = [(tier, len(ids)) for tier, ids in catalogue_by_tier().items()]
    return Odds([slot.odds(people) for slot in SLOTS], dict([*people.items(), *tiers]))
