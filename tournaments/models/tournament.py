"""The model for an event: its settings, and how far it has got."""

from functools import partial
from secrets import token_hex

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from bouts.games.adapter import GameAdapter
from bouts.games.hosted import ADAPTERS
from bouts.models.table import LIVE_SECONDS
from common.models import Versioned
from common.names import NameField
from common.web.links import public_url
from tournaments.formats.cut_seeding import CutRule
from tournaments.formats.event import Standing, Step
from tournaments.formats.plan import Format, Plan, Tiebreak
from tournaments.models.league import League


class Phase(models.TextChoices):
    """How far an event has got, which is its `status`."""

    SIGN_UP = "sign_up", _("Sign-up")
    CHECK_IN = "check_in", _("Check-in")
    RUNNING = "running", _("Under way")
    FINISHED = "finished", _("Finished")
    CANCELLED = "cancelled", _("Cancelled")


class Mode(models.TextChoices):
    ONLINE = "online", _("Online")
    TABLE = "table", _("In person")


class Seeding(models.TextChoices):
    RATING = "rating", _("By rating")
    RANDOM = "random", _("At random")
    HAND = "hand", _("By hand")
    LEAGUE = "league", _("By the league’s table")


class ListsShown(models.TextChoices):
    """When an event's line-ups become public."""

    START = "start", _("At the start")
    CUT = "cut", _("At the top cut")
    END = "end", _("At the end")
    HAND = "hand", _("When the organiser says")


class Tournament(Versioned):
    """An event, with its settings and its latest standings. Its version rises with every change to it."""

    name = NameField(max_length=100)
    description = models.TextField(max_length=4000, blank=True)
    owner = models.ForeignKey(User, models.PROTECT, related_name="+")
    organisers = models.ManyToManyField(User, related_name="organised", help_text="The owner is one.")
    starts_at = models.DateTimeField(null=True, blank=True)
    league = models.ForeignKey(League, models.PROTECT, null=True, related_name="events")
    is_league_final = models.BooleanField(default=False, db_default=False)

    game = models.CharField(max_length=20)
    choices = models.JSONField(default=dict, help_text="What the organiser chose on the game's form.")
    terms = models.JSONField(default=dict, help_text="Of its bouts.")
    rules_version = models.PositiveSmallIntegerField(null=True, help_text="Of its game. The start fixes it.")
    mode = models.CharField(max_length=10, choices=Mode, default=Mode.ONLINE)
    clock_seconds = models.PositiveIntegerField(default=LIVE_SECONDS)
    rated = models.BooleanField(default=True)
    round_minutes = models.PositiveSmallIntegerField(default=30)

    format = models.CharField(max_length=20, choices=Format, default=Format.SINGLE_ELIMINATION)
    best_of = models.PositiveSmallIntegerField(default=1)
    rounds = models.PositiveSmallIntegerField(null=True, blank=True)
    table_size = models.PositiveSmallIntegerField(default=2)
    groups = models.PositiveSmallIntegerField(default=1)
    cut = models.PositiveSmallIntegerField(null=True, blank=True)
    cut_format = models.CharField(max_length=20, choices=Format, default=Format.SINGLE_ELIMINATION)
    third_place = models.BooleanField(default=False)
    reset = models.BooleanField(default=True)
    tiebreaks = models.JSONField(default=list, blank=True)
    automatic = models.BooleanField(null=True, blank=True)

    by_invitation = models.BooleanField(default=False)
    cap = models.PositiveSmallIntegerField(null=True, blank=True)
    seeding = models.CharField(max_length=10, choices=Seeding, default=Seeding.RATING)
    clubs_apart = models.BooleanField(default=False)
    lists_shown = models.CharField(max_length=10, choices=ListsShown, default=ListsShown.END)
    salt = models.CharField(max_length=32, default=partial(token_hex, 16), help_text="For all its chance.")

    status = models.CharField(max_length=10, choices=Phase, default=Phase.SIGN_UP)
    step = models.CharField(max_length=10, choices=Step, blank=True)
    round = models.PositiveSmallIntegerField(default=0, help_text="The last Swiss round published.")
    draft = models.JSONField(null=True, help_text="The next Swiss round's tables, until they are published.")
    cut_without = models.JSONField(null=True, help_text="Once the cut is made, the entries absent then.")
    cut_rule = models.PositiveSmallIntegerField(
        choices=CutRule,
        default=CutRule.FIRST_ROUND,
        help_text="Once the cut is made, the rule that seeded it.",
    )
    standings = models.JSONField(default=list, help_text="As last derived, so that reading them is cheap.")
    lists_open = models.BooleanField(default=False)
    timer_ends_at = models.DateTimeField(null=True)
    problem = models.TextField(blank=True, help_text="Why the event cannot go on by itself.")
    hidden = models.BooleanField(default=False, db_default=False, help_text="By a moderator.")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-id"]
        indexes = [models.Index(fields=["status", "starts_at"])]
        constraints = [
            models.UniqueConstraint(
                fields=["league"],
                condition=Q(is_league_final=True) & ~Q(status="cancelled"),
                name="one_final_a_league",
            )
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("tournaments:event", args=[self.pk])

    @property
    def link(self) -> str:
        return public_url(self.get_absolute_url())

    @property
    def adapter(self) -> GameAdapter:
        """Return the adapter for the event's game."""
        return ADAPTERS[self.game]

    @property
    def plan(self) -> Plan:
        """Return the settings that `formats` needs, or refuse any that do not fit together."""
        return Plan(
            format=Format(self.format),
            rounds=self.rounds or 0,
            table_size=self.table_size,
            groups=self.groups,
            cut=self.cut or 0,
            cut_format=Format(self.cut_format),
            third_place=self.third_place,
            reset=self.reset,
            chosen_tiebreaks=tuple(map(Tiebreak, self.tiebreaks)),
        )

    @property
    def ranking(self) -> list[Standing]:
        """Return the stored standings, best first."""
        return [Standing._make([*row[:-1], tuple(row[-1])]) for row in self.standings]

    @property
    def is_online(self) -> bool:
        return self.mode == Mode.ONLINE

    @property
    def runs_itself(self) -> bool:
        """Say whether rounds and the cut are published without review, as they are by default online."""
        return self.is_online if self.automatic is None else self.automatic

    @property
    def is_ahead(self) -> bool:
        """Say whether the event is still to start."""
        return self.status in (Phase.SIGN_UP, Phase.CHECK_IN)

    @property
    def is_drawn(self) -> bool:
        """Say whether the event has begun, so that it has results to enter or correct."""
        return self.status in (Phase.RUNNING, Phase.FINISHED)

    @property
    def takes_entries(self) -> bool:
        """Say whether anybody can still be added, if only as a late entry."""
        return self.is_ahead or (self.status == Phase.RUNNING and self.cut_without is None)
