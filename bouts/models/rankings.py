"""The models of ratings and belts."""

from datetime import datetime

from django.db import models
from django.db.models import F, Q
from django.utils import timezone

from accounts.models import User
from bouts.models.table import Bout
from bouts.rankings.glicko import Strength, after_idling

OPPONENTS_TO_BE_RANKED = 5


class Rating(models.Model):
    """One player's Glicko-2 rating in one game."""

    user = models.ForeignKey(User, models.PROTECT, related_name="ratings")
    game = models.CharField(max_length=20)
    rating = models.FloatField(default=Strength.rating)
    deviation = models.FloatField(default=Strength.deviation)
    volatility = models.FloatField(default=Strength.volatility)
    bouts = models.PositiveIntegerField(default=0)
    opponents = models.PositiveIntegerField(default=0, help_text="Different people met in rated bouts.")
    idle_since = models.DateTimeField(default=timezone.now, help_text="The deviation grows from then on.")

    class Meta:
        indexes = [models.Index(fields=["game", "-rating"])]
        constraints = [models.UniqueConstraint(fields=["user", "game"], name="one_rating_a_game")]

    def __str__(self) -> str:
        return f"{self.rating:.0f}"

    @property
    def strength(self) -> Strength:
        """The strength as the last rated bout left it."""
        return Strength(self.rating, self.deviation, self.volatility)

    def idle_days(self, now: datetime) -> int:
        return max(0, (now - self.idle_since).days)

    @property
    def deviation_now(self) -> float:
        return after_idling(self.strength, self.idle_days(timezone.now())).deviation

    @property
    def opponents_needed(self) -> int:
        return max(0, OPPONENTS_TO_BE_RANKED - self.opponents)


class RatedPair(models.Model):
    """Two people whose result counted. A pair gets one a day, so a second account farms little."""

    game = models.CharField(max_length=20)
    first = models.ForeignKey(User, models.PROTECT, related_name="+")
    second = models.ForeignKey(User, models.PROTECT, related_name="+")
    day = models.DateField()
    bout = models.ForeignKey(Bout, models.PROTECT, related_name="rated_pairs")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["first", "second", "game", "day"], name="one_rated_result_a_day"),
            models.CheckConstraint(condition=Q(first__lt=F("second")), name="a_pair_has_one_order"),
        ]

    def __str__(self) -> str:
        return f"{self.first_id} and {self.second_id} on {self.day}"


class Reign(models.Model):
    """One champion's time with one belt. A belt with no current reign is vacant."""

    game = models.CharField(max_length=20)
    division = models.CharField(max_length=20)
    holder = models.ForeignKey(User, models.PROTECT, related_name="reigns")
    won_in = models.OneToOneField(Bout, models.PROTECT, related_name="reign_begun")
    began_at = models.DateTimeField()
    defences = models.PositiveIntegerField(default=0)
    defended_at = models.DateTimeField(help_text="Challenges before this need no answer.")
    ended_at = models.DateTimeField(null=True)
    vacated = models.BooleanField(default=False)

    class Meta:
        ordering = ["-id"]
        constraints = [
            models.UniqueConstraint(
                fields=["game", "division"], condition=Q(ended_at=None), name="one_champion"
            )
        ]

    def __str__(self) -> str:
        return f"{self.holder}, {self.division} champion"
