"""Applies the deck rules to the cards as they are today, including those of real people."""

import hashlib
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from functools import cache, reduce
from itertools import chain
from operator import or_

from django.db.models import Q
from django.utils.translation import gettext as _

from common.errors import Refused
from games.text import fold
from games.trading.cards import Card, FighterCard
from games.trading.cards.catalogue import catalogue
from games.trading.decks.deck import Deck
from games.trading.decks.lists import BadDeck, DeckList, PeopleLookup, parse_list
from games.trading.decks.rules import STANDARD, Assessment, Entry, Finding, FindingCode, Limits, assess
from games.trading.enums import RuleSet
from registry.cards.playable import card_names, cards_named, playable_cards
from registry.models import Card as CardRow

_SHORTEST_NAME = 4
_NAMES_TRIED = 12
_SUGGESTIONS_READ = 300


class CardLookup:
    """Some cards at their newest revisions, fetched together so that many decks cost no more queries."""

    def __init__(self, ids: Iterable[str]) -> None:
        wanted = set(ids)
        self.playable = playable_cards(wanted)
        self.retired = card_names(wanted - self.playable.keys())

    def name(self, id: str) -> str:
        return self.playable[id].shown_name if id in self.playable else self.retired.get(id, id)

    def assess(
        self, counts: Mapping[str, int], limits: Limits = STANDARD, rules: RuleSet | None = None
    ) -> Assessment:
        entries = [Entry(self.playable[id], count) for id, count in counts.items() if id in self.playable]
        missing = [self._missing(id) for id in sorted(counts) if id not in self.playable]
        return assess(entries, limits, rules).after(missing)

    def _missing(self, id: str) -> Finding:
        if name := self.retired.get(id):
            return Finding(
                FindingCode.RETIRED_CARD,
                _("%(name)s [%(id)s] is no longer in play. Remove it.") % {"name": name, "id": id},
                name,
                id,
            )
        return Finding(FindingCode.UNKNOWN_CARD, _("No card has the id [%(id)s].") % {"id": id}, id, id)


def assess_counts(
    counts: Mapping[str, int], limits: Limits = STANDARD, rules: RuleSet | None = None
) -> Assessment:
    """Check a deck that is given as the number of copies of each card id."""
    return CardLookup(counts).assess(counts, limits, rules)


def legal_deck(card_ids: Iterable[str], limits: Limits = STANDARD) -> Deck:
    """Return the deck to play, at the newest revisions, or raise Refused naming every problem."""
    assessment = assess_counts(Counter(card_ids), limits)
    if not assessment.legal:
        raise refusal(_("This deck is not legal."), assessment.problems, code="illegal_deck", field="deck")
    return Deck(assessment.cards)


def fighter_in_play(card_id: str, field: str = "fighter") -> FighterCard:
    """Return a Fighter card at its newest revision, or raise Refused about the field that named it."""
    card = playable_cards([card_id]).get(card_id)
    if not isinstance(card, FighterCard):
        raise Refused.about(field, _("No Fighter card in play has that id."), "unknown_card")
    return card


def refusal(opening: str, problems: Iterable[Finding], *, code: str, field: str) -> Refused:
    """Return an error that gives an opening sentence and then each problem."""
    messages = list(map(str, problems))
    return Refused(" ".join([opening, *messages]).strip(), code=code, fields={field: messages})


def read_list(data: bytes | str) -> DeckList:
    """Parse a deck list, which may name any published card, or raise Refused if it is unreadable."""
    try:
        return parse_list(data, REGISTRY)
    except BadDeck as error:
        raise refusal("", error.problems, code=error.problems[0].code, field="list") from error


@cache
def catalogue_digest() -> str:
    """Return a digest that changes when a release changes any card, or the standard limits."""
    return hashlib.sha256(repr((STANDARD, *catalogue().values())).encode()).hexdigest()[:16]


def _named(names: Collection[str]) -> Iterable[Card]:
    return (card for card in chain(*cards_named(names).values()) if card.id not in catalogue())


def _named_like(names: Collection[str]) -> Iterable[Card]:
    """Return people's cards whose names begin or end as these do, since one typo seldom spoils both."""
    keys = sorted(fold(name) for name in names if len(name) > _SHORTEST_NAME and name[0].isalpha())
    alike = [
        Q(search_name__startswith=key[: len(key) // 2]) | Q(search_name__endswith=key[len(key) // 2 :])
        for key in keys[:_NAMES_TRIED]
    ]
    if not alike:
        return []
    rows = CardRow.objects.published().exclude(profile=None).filter(reduce(or_, alike))
    return [row.playable() for row in rows.select_related("revision")[:_SUGGESTIONS_READ]]


REGISTRY = PeopleLookup(
    with_ids=lambda ids: playable_cards(ids).values(), named=_named, named_like=_named_like
)
