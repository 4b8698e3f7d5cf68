"""Looking at decks: finding them, their history, two side by side, and their text."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from itertools import zip_longest

from django.db.models import Q, QuerySet
from django.utils.text import slugify

from decks.legality import Cards
from decks.models import Cause, Deck
from games.trading.deck_list import format_list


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
    created_at: datetime
    cards: dict[str, int]
    changes: list[CardChange]
    """Since the version before."""


def matching(decks: QuerySet[Deck], words: str) -> QuerySet[Deck]:
    for word in words.replace("\0", " ").split()[:10]:
        decks = decks.filter(Q(name__icontains=word[:100]) | Q(owner__username__iexact=word))
    return decks


def history(deck: Deck) -> list[PastVersion]:
    """Newest first."""
    versions = list(deck.versions.all())
    cards = Cards(id for version in versions for id in version.counts)
    return [
        PastVersion(
            version.number,
            Cause(version.cause),
            version.created_at,
            version.counts,
            card_changes(earlier.counts if earlier else {}, version.counts, cards),
        )
        for version, earlier in zip_longest(versions, versions[1:])
    ]


def card_changes(
    before: Mapping[str, int], after: Mapping[str, int], cards: Cards | None = None
) -> list[CardChange]:
    """The cards whose counts differ: those added, then those removed."""
    cards = cards or Cards([*before, *after])
    lines = (CardChange(id, cards.name(id), before.get(id, 0), after.get(id, 0)) for id in {*before, *after})
    return sorted((line for line in lines if line.change), key=lambda line: (line.change < 0, line.id))


def deck_text(deck: Deck) -> str:
    counts = deck.counts
    return format_list(Cards(counts).assess(counts).entries, deck.name)


def file_name(deck: Deck, extension: str) -> str:
    return f"{slugify(deck.name) or 'deck'}.{extension}"
