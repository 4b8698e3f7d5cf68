"""The models of campaigns and their fights, and of the daily bout and its tries."""

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from bouts.models import Bout
from bouts.models.table import new_seed
from decks.models import CARD_ID_LENGTH, Deck
from games.replay import seed_hash
from games.trading.enums import Discipline


class Campaign(models.Model):
    """One player's climb with one fighter. Its progress is not stored, but read from its fights' bouts."""

    user = models.ForeignKey(User, models.CASCADE, related_name="campaigns")
    fighter_id = models.CharField(max_length=CARD_ID_LENGTH)
    discipline = models.CharField(
        max_length=20,
        choices=Discipline.choices(),
        help_text="The fighter's at the start. It sets the rules.",
    )
    deck = models.ForeignKey(
        Deck,
        models.SET_NULL,
        null=True,
        related_name="+",
        help_text="The last used, if not the ready-made one.",
    )
    opponents = models.JSONField(help_text="For each fight, a person's card's id, or null for the house's.")
    started_at = models.DateTimeField(default=timezone.now)
    left_at = models.DateTimeField(null=True, help_text="When its player began another.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user"], condition=Q(left_at=None), name="one_campaign_at_a_time")
        ]

    def __str__(self) -> str:
        return f"Campaign {self.pk}"


class Fight(models.Model):
    """One attempt at one rung of a campaign's ladder."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="fights")
    rung = models.PositiveSmallIntegerField()
    bout = models.OneToOneField(Bout, models.CASCADE, related_name="campaign_fight")

    def __str__(self) -> str:
        return f"Fight {self.rung} of campaign {self.campaign_id}"


class Day(models.Model):
    """One day's bout, which is the same for everybody. It is stored when the first player tries it."""

    date = models.DateField(unique=True)
    ends_at = models.DateTimeField()
    seed = models.CharField(max_length=64, default=new_seed)
    terms = models.JSONField()
    bot = models.CharField(max_length=20)
    lineups = models.JSONField(help_text="The player's and the bot's, frozen so that no upgrade alters them.")
    rules_version = models.PositiveSmallIntegerField()

    def __str__(self) -> str:
        return f"Daily bout of {self.date}"

    def get_absolute_url(self) -> str:
        return reverse("campaign:day", args=[self.date])

    @property
    def is_over(self) -> bool:
        return timezone.now() >= self.ends_at

    @property
    def seed_hash(self) -> str | None:
        return seed_hash(self.seed) if self.pk else None

    @property
    def public_seed(self) -> str | None:
        return self.seed if self.pk and self.is_over else None


class Outcome(models.IntegerChoices):
    """How a try at the daily bout ended. A higher one is placed above a lower."""

    NO_RESULT = 0, _("No result")
    GAVE_UP = 1, _("Gave up")
    LOST = 2, _("Lost")
    DREW = 3, _("Drew")
    WON_ON_POINTS = 4, _("Won on points")
    WON_INSIDE = 5, _("Won inside the distance")


class Try(models.Model):
    """A player's one go at a day's bout. It stays, whatever becomes of the bout."""

    day = models.ForeignKey(Day, models.PROTECT, related_name="tries")
    user = models.ForeignKey(User, models.PROTECT, related_name="daily_tries")
    bout = models.OneToOneField(Bout, models.PROTECT, related_name="daily_try")
    outcome = models.PositiveSmallIntegerField(choices=Outcome, null=True, help_text="Null until it ends.")
    margin = models.SmallIntegerField(
        default=0, help_text="The player's Condition at the end, less the bot's."
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "day"], name="one_try_a_day")]
        indexes = [
            models.Index(fields=["day", "-outcome", "-margin"], name="daily_table"),
            models.Index(fields=["bout"], condition=Q(outcome=None), name="daily_tries_unscored"),
        ]

    def __str__(self) -> str:
        return f"Try {self.pk}"
