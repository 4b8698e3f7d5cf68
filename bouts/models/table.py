"""The models of a bout as it stands now, its seats, and the pulse that its clocks go by."""

import secrets
from functools import partial
from typing import Any

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from common.models import Versioned
from common.push.publishing import announce
from games.replay import seed_hash
from games.translation import bot_label

LIVE_SECONDS = 60
CORRESPONDENCE_SECONDS = 24 * 60 * 60
# The key under which changes to the lobby are announced, there being only one.
LOBBY = 0


class Status(models.TextChoices):
    WAITING = "waiting"
    LIVE = "live"
    FINISHED = "finished"
    CANCELLED = "cancelled"


class Cancellation(models.TextChoices):
    WITHDRAWN = "withdrawn", _("The host closed the table.")
    DECLINED = "declined", _("The challenge was declined.")
    LAPSED = "lapsed", _("Nobody took the seat in time.")
    ABANDONED = "abandoned", _("Everybody ran out of time together, so there is no result.")
    VOIDED = "voided", _("A ruling in its event made this bout void.")
    CALLED_OFF = "called_off", _("It was called off because a player made no move, so there is no result.")
    STUCK = "stuck", _("It was stuck, so an administrator made it void. It has no result.")


class RatingRules(models.IntegerChoices):
    """Which rules decide what a bout does to ratings and belts. A bout keeps those that it began with."""

    FIRST = 1, _("Guests and early concessions count, and a pair's repeats count for a belt")
    SECOND = 2, _("Only bouts that accounts really play count, and idle ratings grow less certain")


class Unrated(models.TextChoices):
    """Why a bout moves no rating."""

    FRIENDLY = "friendly", _("It is a friendly.")
    BOTS = "bots", _("Bouts with bots are never rated.")
    GUEST = "guest", _("Bouts with a guest are never rated.")
    REPEAT = "repeat", _("The same players get one rated result a day.")
    LEFT_EARLY = "left_early", _("A player left before the first round or turn had been played.")
    CANCELLED = "cancelled", _("It was cancelled.")


def new_seed() -> str:
    return secrets.token_hex(32)


class Bout(Versioned):
    """One game played here. Its state is not stored: the setup, the seed and the actions rebuild it."""

    game = models.CharField(max_length=20)
    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING)
    host = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    terms = models.JSONField(default=dict, help_text="What the host chose for this game, such as the venue.")
    clock_seconds = models.PositiveIntegerField(default=LIVE_SECONDS)
    rated = models.BooleanField(default=False, help_text="It was arranged as rated, and may yet not count.")
    rating_rules = models.PositiveSmallIntegerField(choices=RatingRules, default=RatingRules.SECOND)
    unrated_because = models.CharField(
        max_length=10, choices=Unrated, blank=True, help_text="Why it does not count after all, once settled."
    )
    belt = models.CharField(max_length=20, blank=True, help_text="The division whose belt may be at stake.")
    listed = models.BooleanField(default=False, help_text="Anyone may take an open seat, without the invite.")
    invite = models.CharField(max_length=32, default=partial(secrets.token_urlsafe, 12))
    rematch_of = models.ForeignKey("self", models.PROTECT, null=True, related_name="rematches")
    event_path = models.CharField(
        max_length=200, blank=True, help_text="The page of the event that it is in."
    )
    sealed = models.BooleanField(default=False, help_text="Its event still keeps the line-ups secret.")
    secret_until = models.DateTimeField(null=True, help_text="Until then, others may play with its seed.")

    seed = models.CharField(max_length=64, default=new_seed)
    setup = models.JSONField(null=True)
    rules_version = models.PositiveSmallIntegerField(
        null=True, help_text="That of its setup, once it has one."
    )
    view = models.JSONField(null=True, help_text="What a spectator sees.")
    event_count = models.PositiveIntegerField(default=0)
    remarks = models.JSONField(default=list, help_text="Missed clocks and overtaken choices.")
    past_first_round = models.BooleanField(
        default=False, help_text="Its first round or turn is over, and everybody still in has made a move."
    )

    due_at = models.DateTimeField(null=True, help_text="When the worker next owes this bout something.")
    failures = models.PositiveIntegerField(default=0, help_text="Times in a row that its task has failed.")

    ending = models.CharField(max_length=30, blank=True)
    ranking = models.JSONField(null=True)
    digest = models.CharField(max_length=64, blank=True, help_text="What its export must come to.")
    cancellation = models.CharField(max_length=10, choices=Cancellation, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [
            models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="bouts_due"),
            models.Index(fields=["status", "-id"]),
        ]
        constraints = [
            models.CheckConstraint(
                name="only_a_finished_bout_has_an_ending",
                condition=Q(status="finished") & ~Q(ending="") | ~Q(status="finished") & Q(ending=""),
            ),
            models.CheckConstraint(
                name="an_open_bout_is_always_due",
                condition=Q(status__in=["finished", "cancelled"]) | Q(due_at__isnull=False),
            ),
        ]

    def __str__(self) -> str:
        return f"Bout {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("bouts:bout", args=[self.pk])

    def save_change(self, **fields: Any) -> None:
        super().save_change(**fields)
        if "status" in fields or self.status == Status.WAITING:
            announce("lobby", LOBBY)

    @property
    def invite_path(self) -> str:
        return f"{self.get_absolute_url()}?invite={self.invite}"

    @property
    def seed_hash(self) -> str:
        return seed_hash(self.seed)

    @property
    def is_secret(self) -> bool:
        """Whether it is held back just now, as `bouts.services.secrecy` describes."""
        return self.secret_until is not None and timezone.now() < self.secret_until

    @property
    def public_seed(self) -> str | None:
        return self.seed if self.status == Status.FINISHED and not (self.sealed or self.is_secret) else None

    @property
    def public_digest(self) -> str | None:
        """The digest, once the seed is public, by which anyone can tell that an export is of this bout.

        The seed cannot show that: once it is public, anyone could play another bout with it.
        """
        return self.digest if self.public_seed else None

    @property
    def has_table(self) -> bool:
        """Whether its page draws a table. One that was voided as stuck may be too damaged to draw."""
        return bool(self.event_count) and self.cancellation != Cancellation.STUCK

    @property
    def by_correspondence(self) -> bool:
        return self.clock_seconds >= CORRESPONDENCE_SECONDS

    @property
    def keeps_first_rating_rules(self) -> bool:
        """Whether the bout began under the first rating rules. One still waiting will begin under the new."""
        return self.rating_rules == RatingRules.FIRST and self.status != Status.WAITING


class Seat(models.Model):
    """A place in a bout. It is open with neither user nor bot, and reserved with a user but no line-up."""

    bout = models.ForeignKey(Bout, models.CASCADE, related_name="seats")
    number = models.PositiveSmallIntegerField()
    user = models.ForeignKey(User, models.PROTECT, null=True, related_name="seats")
    bot = models.CharField(max_length=20, blank=True)
    lineup = models.JSONField(null=True, help_text="What it brings, such as a deck's cards.")
    lineup_public = models.BooleanField(default=False)
    needs_invite = models.BooleanField(default=False, help_text="Even at a listed table.")

    view = models.JSONField(null=True)
    prompt = models.JSONField(null=True)
    deadline = models.DateTimeField(null=True)
    missed_in_a_row = models.PositiveSmallIntegerField(default=0)
    missed = models.PositiveSmallIntegerField(default=0)
    has_moved = models.BooleanField(default=False, help_text="By its own choice, and not by the clock.")
    left_early = models.BooleanField(default=False, help_text="It left too soon to be rated.")

    place = models.PositiveSmallIntegerField(null=True)
    rating = models.FloatField(null=True, help_text="After this bout, if it was rated.")
    rating_change = models.FloatField(null=True)
    idle_days = models.PositiveIntegerField(default=0, help_text="By which its deviation had grown.")

    class Meta:
        ordering = ["number"]
        indexes = [
            models.Index(fields=["deadline"], condition=Q(deadline__isnull=False), name="seats_on_the_clock")
        ]
        constraints = [
            models.UniqueConstraint(fields=["bout", "number"], name="one_of_each_seat"),
            models.UniqueConstraint(fields=["bout", "user"], name="one_seat_a_user"),
            models.CheckConstraint(condition=Q(user=None) | Q(bot=""), name="a_user_or_a_bot"),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        if self.bot:
            return gettext("%(bot)s bot") % {"bot": bot_label(self.bot)}
        return self.user.shown_name if self.user else gettext("Open seat")

    @property
    def is_taken(self) -> bool:
        return self.lineup is not None

    @property
    def is_open(self) -> bool:
        return self.user_id is None and not self.bot

    def was_shown(self, prompt_id: str) -> bool:
        """Return whether this is the prompt that was last put to the seat's player."""
        return self.prompt is not None and self.prompt["id"] == prompt_id


class Pulse(models.Model):
    """The one row that says when the site was last known to be running."""

    at = models.DateTimeField()

    class Meta:
        constraints = [models.CheckConstraint(condition=Q(pk=1), name="one_pulse")]

    def __str__(self) -> str:
        return f"Running at {self.at}"
