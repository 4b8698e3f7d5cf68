"""Reads decks: searching them, their history, the differences between two, and their text."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from functools import reduce
from itertools import zip_longest
from operator import or_

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.text import slugify

from accounts.models import User
from decks.models import Cause, Deck, Use
from decks.services.legality import CardLookup, assess_counts
from games.trading.cards import Card
from games.trading.decks.lists import format_list
from games.trading.enums import CardType, Discipline, Tier
from registry.models import Card as CardRow
from registry.models.cards import of_discipline
from registry.models.search_columns import search_key

_PUBLISHED_OFFERED = 30
_MOST_WORDS = 10


@dataclass(frozen=True)
class CardChange:
    id: str
    name: str
    before: int
    after: int

    @property
    def change(self) -> int:
        return self.after - self.before


@dataclass(frozen=True)
class PastVersion:
    number: int
    cause: Cause
    used_for: Use | None
    created_at: datetime
    cards: dict[str, int]
    changes: list[CardChange]
    """What changed since the version before."""


def search_decks(decks: QuerySet[Deck], words: str) -> QuerySet[Deck]:
    """Keep the decks that have every word somewhere in their name, their owner's or their Fighter's."""
    for word in search_key(words).split()[:_MOST_WORDS]:
        fighter = CardRow.objects.published().filter(id=OuterRef("fighter_id")).search(word)
        decks = decks.filter(Q(search_text__contains=word) | Exists(fighter))
    return decks


def decks_to_offer(user: User | None, also: Deck | None = None) -> list[Deck]:
    """Return the decks to offer as a second one: `also`, the user's own, and the newest published."""
    mine = user.decks.select_related("owner") if user else ()
    published = Deck.objects.filter(published=True).select_related("owner")[:_PUBLISHED_OFFERED]
    return list(dict.fromkeys([*([also] if also else []), *mine, *published]))


def find_people(*, words: str, card_type: str, discipline: str, tier: str, most: int) -> list[Card]:
    """Search the published cards of fighters and crew, highest tier first. Empty filters match all."""
    rows = CardRow.objects.published().exclude(profile=None).search(words)
    if card_type in list(CardType):
        rows = rows.filter(type=card_type)
    if tier in list(Tier):
        rows = rows.filter(tier_rank=Tier(tier).rank)
    if wanted := [one for one in Discipline if one in discipline.split()]:
        rows = rows.filter(reduce(or_, map(of_discipline, wanted), Q(type=CardType.CORNER)))
    rows = rows.select_related("revision").order_by("-tier_rank", "search_name", "id")
    return [row.playable() for row in rows[:most]]


def history(deck: Deck) -> list[PastVersion]:
    """Return a deck's kept versions, newest first."""
    versions = list(deck.versions.all())
    cards = CardLookup(id for version in versions for id in version.counts)
    return [
        PastVersion(
            version.number,
            Cause(version.cause),
            Use(version.used_for) if version.used_for else None,
            version.created_at,
            version.counts,
            card_changes(earlier.counts if earlier else {}, version.counts, cards),
        )
        for version, earlier in zip_longest(versions, versions[1:])
    ]


def card_changes(
    before: Mapping[str, int], after: Mapping[str, int], cards: CardLookup | None = None
) -> list[CardChange]:
    """Return the cards whose counts differ: those added, and then those removed."""
    cards = cards or CardLookup([*before, *after])
    lines = (CardChange(id, cards.name(id), before.get(id, 0), after.get(id, 0)) for id in {*before, *after})
    return sorted((line for line in lines if line.change), key=lambda line: (line.change < 0, line.id))


def deck_text(deck: Deck, *, titled: bool = True) -> str:
    return format_list(assess_counts(deck.counts).entries, deck.name if titled else "")


def file_name(deck: Deck, extension: str) -> str:
    return f"{slugify(deck.name) or 'deck'}.{extension}"
