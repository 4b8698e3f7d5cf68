"""The models of decks, their past versions, and lab runs."""

from typing import Self

from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.models import User
from common.names import NameField
from common.web.links import public_url
from games.text import fold
from games.trading.decks.lists import MAX_COUNT
from games.trading.engine.rule_sets import home_rules
from games.trading.enums import Discipline, RuleSet

NAME_LENGTH = 80
CARD_ID_LENGTH = 60


class DeckQuerySet(models.QuerySet["Deck"]):
    def visible_to(self, user: User | None) -> Self:
        return self.filter(Q(published=True) | Q(owner=user) if user else Q(published=True))


class Deck(models.Model):
    """A player's deck, legal or not. It names cards by id, and so follows their newest revisions."""

    owner = models.ForeignKey(User, models.CASCADE, related_name="decks")
    name = NameField(max_length=NAME_LENGTH)
    search_text = models.TextField(blank=True, help_text="Its name and its owner's, without case or accents.")
    published = models.BooleanField(default=False)
    hidden = models.BooleanField(default=False, db_default=False)
    """A moderator has made it private, and its owner cannot publish it."""
    version = models.PositiveIntegerField(default=0, help_text="Rises whenever the cards change.")
    created_at = models.DateTimeField(default=timezone.now)
    updated_at = models.DateTimeField(default=timezone.now)

    # Lists show these, and `decks.services.storage` keeps them up to date. A bout never relies on them.
    legal = models.BooleanField(default=False)
    purse = models.PositiveIntegerField(default=0)
    fighter_id = models.CharField(max_length=CARD_ID_LENGTH, blank=True)
    discipline = models.CharField(max_length=20, choices=Discipline.choices(), blank=True)
    catalogue = models.CharField(max_length=16, db_index=True)
    """The digest of the catalogue that it was checked against."""

    objects = DeckQuerySet.as_manager()

    class Meta:
        ordering = ["-updated_at", "-id"]
        indexes = [
            models.Index(fields=["-updated_at", "-id"], condition=Q(published=True), name="published_decks")
        ]
        constraints = [models.CheckConstraint(condition=~Q(name=""), name="deck_has_a_name")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("decks:deck", args=[self.pk])

    def set_name(self, name: str) -> None:
        """Set the name and the text that searches read, without saving."""
        self.name, self.search_text = name, fold(f"{name} {self.owner.username}")

    @property
    def link(self) -> str:
        return public_url(self.get_absolute_url())

    @property
    def counts(self) -> dict[str, int]:
        """The number of copies of each card, by id. For many decks, `prefetch_related("cards")` first."""
        return {row.card_id: row.count for row in self.cards.all()}

    @property
    def card_ids(self) -> list[str]:
        """The ids of the deck's cards, with one element for each copy."""
        return [id for id, count in sorted(self.counts.items()) for _ in range(count)]

    @property
    def rules(self) -> RuleSet:
        """The deck's own rule set, which is that of its Fighter's main discipline."""
        return home_rules(Discipline(self.discipline)) if self.discipline else RuleSet.MMA


class DeckCard(models.Model):
    deck = models.ForeignKey(Deck, models.CASCADE, related_name="cards")
    card_id = models.CharField(max_length=CARD_ID_LENGTH, db_index=True)
    count = models.PositiveSmallIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["deck", "card_id"], name="one_row_a_card"),
            models.CheckConstraint(condition=Q(count__range=(1, MAX_COUNT)), name="count_in_range"),
        ]

    def __str__(self) -> str:
        return f"{self.count} {self.card_id}"


class Cause(models.TextChoices):
    """What made a new version of a deck."""

    CREATED = "created", pgettext_lazy("deck version", "Created")
    EDITED = "edited", pgettext_lazy("deck version", "Edited")
    REPLACED = "replaced", _("List replaced")
    COMPLETED = "completed", pgettext_lazy("deck version", "Completed")
    RESTORED = "restored", pgettext_lazy("deck version", "Restored")
    MERGED = "merged", _("Profiles merged")


class Use(models.TextChoices):
    """What a version was used for, which is a reason to keep it."""

    LAB = "lab", _("Run in the lab")
    BOUT = "bout", _("Fought with")
    EVENT = "event", _("Entered in an event")
    PUBLISHED = "published", _("Published")


class DeckVersion(models.Model):
    """The cards as they stood after a change, or after a quick run of single-card edits."""

    deck = models.ForeignKey(Deck, models.CASCADE, related_name="versions")
    number = models.PositiveIntegerField()
    cause = models.CharField(max_length=20, choices=Cause.choices)
    counts = models.JSONField()
    used_for = models.CharField(max_length=10, choices=Use.choices, blank=True, help_text="Its latest use.")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-number"]
        constraints = [models.UniqueConstraint(fields=["deck", "number"], name="deck_version_once")]

    def __str__(self) -> str:
        return f"Version {self.number}"


class LabStatus(models.TextChoices):
    RUNNING = "running", pgettext_lazy("lab run", "Running")
    FINISHED = "finished", pgettext_lazy("lab run", "Finished")
    CANCELLED = "cancelled", pgettext_lazy("lab run", "Cancelled")
    FAILED = "failed", pgettext_lazy("lab run", "Failed")


class LabRun(models.Model):
    """A deck played many times by bots. It keeps the cards as they were, without people's names."""

    owner = models.ForeignKey(User, models.CASCADE, related_name="lab_runs")
    # The run outlives its deck, or deleting decks would be a way round the daily limit.
    deck = models.ForeignKey(Deck, models.SET_NULL, null=True, related_name="lab_runs")
    deck_version = models.PositiveIntegerField()
    cards = models.JSONField()
    opponent = models.ForeignKey(Deck, models.SET_NULL, null=True, related_name="+")
    opponent_name = NameField(max_length=NAME_LENGTH, blank=True)
    opponent_cards = models.JSONField(default=list)
    """The opponent, its name and its cards are all empty in a run against the starters."""
    seed = models.CharField(max_length=32)
    bouts = models.PositiveIntegerField()
    played = models.PositiveIntegerField(default=0)
    status = models.CharField(max_length=10, choices=LabStatus.choices, default=LabStatus.RUNNING)
    created_at = models.DateTimeField(default=timezone.now)
    stirred_at = models.DateTimeField(default=timezone.now)
    """When a worker last took a chunk, or the sweep last asked one to."""

    class Meta:
        ordering = ["-id"]
        constraints = [
            models.UniqueConstraint(
                fields=["owner"], condition=Q(status=LabStatus.RUNNING), name="one_lab_run_at_a_time"
            ),
            models.CheckConstraint(condition=Q(played__lte=F("bouts")), name="no_bout_counts_twice"),
        ]

    def __str__(self) -> str:
        return f"Lab run {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("decks:lab_run", args=[self.pk])


class LabChunk(models.Model):
    """Some of a run's bouts against one opponent under one rule set: one task's work."""

    run = models.ForeignKey(LabRun, models.CASCADE, related_name="chunks")
    starter = models.CharField(max_length=20, choices=Discipline.choices(), blank=True)
    """The discipline of the opposing starter, or empty when the opponent is the run's chosen deck."""
    rules = models.CharField(max_length=20, choices=RuleSet.choices())
    first = models.PositiveIntegerField()
    bouts = models.PositiveIntegerField()
    claims = models.PositiveSmallIntegerField(default=0)
    claimed_until = models.DateTimeField(null=True)
    result = models.JSONField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["run", "starter", "rules", "first"], name="lab_chunk_once")
        ]

    def __str__(self) -> str:
        return f"{self.bouts} bouts of lab run {self.run_id}"
