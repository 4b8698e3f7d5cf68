"""The models for cards and for the revisions of people's cards."""

import re
from functools import cache
from typing import Self

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import get_language, gettext, gettext_noop

from common.models import Immutable
from games.trading import cards as engine
from games.trading.cards.catalogue import catalogue
from games.trading.cards.people import corner_card, fighter_card
from games.trading.cards.signatures import SIGNATURES, Signature
from games.trading.enums import CardType, CrewRole, Discipline, Stats, Tier
from registry.careers.signatures import explain_signature
from registry.careers.stats import StatLine, explain_stats, stats_from
from registry.careers.tiers import explain_tier
from registry.enums import Cause
from registry.models.profiles import NAME_LENGTH, RETIRED_FIGHTER, Profile, record_text
from registry.models.search_columns import KEY_LENGTH, has_words, search_key

RETIRED_CREW = gettext_noop("Retired crew")
_OF_A_PERSON = re.compile(r"(?:fighter|crew)-([0-9]+)")


def person_on(card_id: str) -> int | None:
    """Return the id of the profile on a card, which the card's own id holds, or None for the catalogue's."""
    found = _OF_A_PERSON.fullmatch(card_id)
    return int(found[1]) if found else None


def of_discipline(discipline: str) -> Q:
    """Return a filter for the cards of one discipline."""
    return Q(search_disciplines__contains=f",{discipline},")


@cache
def _translated_names(language: str | None) -> dict[str, str]:
    """Return the catalogue's translated names, folded, by id. `language` must be the active one."""
    cards = catalogue().values()
    return {card.id: search_key(card.shown_name) for card in cards if card.shown_name != card.name}


class CardQuerySet(models.QuerySet["Card"]):
    def published(self) -> Self:
        return self.filter(published=True)

    def search(self, text: str) -> Self:
        """Return the cards with every word of the text in their name, or in their person's other names.

        A catalogue card is also found by its name in the reader's language, which is not stored.
        """
        words = search_key(text).split()
        names = _translated_names(get_language()) if words else {}
        translated = [id for id, name in names.items() if all(word in name for word in words)]
        return self.filter(has_words(text) | Q(pk__in=translated) if translated else has_words(text))

    def in_discipline(self, discipline: str) -> Self:
        return self.filter(of_discipline(discipline))


class Card(models.Model):
    """A card from the catalogue, or one that was ever issued to a person, for lists to filter and sort.

    The columns describe the card as it is now. `playable()` gives its values.
    """

    id = models.CharField(primary_key=True, max_length=60)
    """This is the engine's id for the card, such as "jab", "fighter-12" or "crew-7"."""
    type = models.CharField(max_length=10, choices=CardType.choices())
    name = models.CharField(max_length=NAME_LENGTH, blank=True)
    """The name is emptied when a person's card is retired."""
    search_name = models.CharField(max_length=KEY_LENGTH, db_index=True)
    search_text = models.TextField(blank=True)
    tier = models.CharField(max_length=20, choices=Tier.choices())
    tier_rank = models.SmallIntegerField()
    purse = models.PositiveSmallIntegerField()
    gas = models.PositiveSmallIntegerField(null=True, blank=True)
    kind = models.CharField(max_length=20, blank=True)
    """A Technique's or Event's kind, or a Corner card's role."""
    search_disciplines = models.CharField(max_length=200, blank=True)
    """Only `in_discipline` reads this.

    It is text, such as ",boxing,mma,", to fit in the gallery's indexes.
    """
    published = models.BooleanField(default=False)
    profile = models.ForeignKey(Profile, models.PROTECT, null=True, blank=True, related_name="cards")
    revision = models.OneToOneField("CardRevision", models.PROTECT, null=True, blank=True, related_name="+")
    """The newest revision of a person's card. The catalogue's cards have none."""

    objects = CardQuerySet.as_manager()

    class Meta:
        indexes = [
            # Each of the gallery's orders has an index that ends in its filters, so that no row need be read.
            models.Index(fields=[*order, "search_disciplines"], condition=Q(published=True), name=name)
            for name, order in (
                ("card_gallery", ["-tier_rank", "search_name", "id"]),
                ("card_gallery_by_type", ["type", "-tier_rank", "search_name", "id"]),
                ("card_gallery_by_name", ["search_name", "id", "type", "tier_rank"]),
                ("card_gallery_by_purse", ["purse", "search_name", "id", "type", "tier_rank"]),
                # With no name or id in it, this one is small enough to count through.
                ("card_count", ["type", "tier_rank"]),
            )
        ]
        constraints = [
            models.CheckConstraint(
                condition=Q(profile=None) | Q(published=False) | Q(revision__isnull=False),
                name="published_person_has_a_revision",
            ),
            models.CheckConstraint(
                condition=Q(profile=None) | Q(published=True) | Q(name="", search_name="", search_text=""),
                name="retired_card_has_no_name",
            ),
        ]

    def __str__(self) -> str:
        """Return the card's name in the reader's language."""
        if card := catalogue().get(self.id):
            return card.shown_name
        return self.name or gettext(RETIRED_CREW if self.type == CardType.CORNER else RETIRED_FIGHTER)

    def playable(self) -> engine.Card:
        """Return the card as the engine plays it. For a list, `select_related("revision")` first."""
        return self.revision.playable(str(self)) if self.revision else catalogue()[self.id]

    def describe(self, card: engine.Card, person: Profile | None = None) -> None:
        """Set the columns from the engine's card, and from the person whose card it is."""
        self.type, self.name, self.search_name = card.type, card.name, search_key(card.name)
        self.search_text = person.search_text if person else self.search_name
        self.tier, self.tier_rank, self.purse = card.tier, card.tier.rank, card.purse
        self.gas = card.gas if isinstance(card, engine.FightCard) else None
        self.kind = str(getattr(card, "kind", "") or getattr(card, "role", ""))
        self.search_disciplines = ",".join(["", *getattr(card, "disciplines", ()), ""])


class CardRevision(Immutable):
    """A person's card as it stood from one verified change to the next."""

    card = models.ForeignKey(Card, models.PROTECT, related_name="revisions")
    number = models.PositiveIntegerField()
    created_at = models.DateTimeField(default=timezone.now)
    cause = models.CharField(max_length=20, choices=Cause)
    tier = models.CharField(max_length=20, choices=Tier.choices())
    basis = models.JSONField()
    """The rule that gave the tier, with the numbers that met it: a `registry.careers.tiers.TierBasis`."""

    # Only a Fighter card's revision fills these.
    disciplines = models.JSONField(default=list)
    stat_sources = models.JSONField(default=dict)
    """For each stat, the points from each source and the evidence for them: `careers.stats.StatSource`."""
    signature_basis = models.JSONField(default=dict)
    """The signature, with the figures that earned it: `careers.signatures.SignatureBasis`."""
    wins = models.PositiveIntegerField(default=0)
    losses = models.PositiveIntegerField(default=0)
    draws = models.PositiveIntegerField(default=0)
    no_contests = models.PositiveIntegerField(default=0)

    # Only a Corner card's revision fills this.
    role = models.CharField(max_length=20, choices=CrewRole.choices(), blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["card", "number"], name="revision_number_once")]

    def __str__(self) -> str:
        return f"{self.card_id}, revision {self.number}"

    @property
    def record(self) -> str:
        return record_text(self.wins, self.losses, self.draws, self.no_contests)

    @property
    def stats(self) -> Stats:
        return stats_from(self.stat_sources)

    @property
    def is_first_edition(self) -> bool:
        """Return whether this is a Fighter card's revision from before there were signatures."""
        return not (self.role or self.signature_basis)

    @property
    def signature(self) -> Signature | None:
        return SIGNATURES[self.signature_basis["id"]] if self.signature_basis else None

    @property
    def signature_rule(self) -> str:
        """Return what earned the signature, as a sentence, or "" if there is none."""
        return explain_signature(self.signature_basis) if self.signature_basis else ""

    @property
    def tier_rule(self) -> str:
        """Return the rule that gave the tier, as a sentence."""
        return explain_tier(self.basis)

    @property
    def stat_lines(self) -> list[StatLine]:
        """Return where each stat's points came from. A Corner card has no stats."""
        return explain_stats(self.stat_sources) if self.stat_sources else []

    def playable(self, name: str) -> engine.FighterCard | engine.CornerCard:
        if self.role:
            return corner_card(self.card_id, name, Tier(self.tier), CrewRole(self.role))
        disciplines = map(Discipline, self.disciplines)
        return fighter_card(self.card_id, name, Tier(self.tier), disciplines, self.stats, self.signature)
