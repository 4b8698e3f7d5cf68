"""The models behind a Corner card: a person's crew role, and the fighters they have cornered."""

from django.db import models
from django.db.models import F, Q
from django.utils.translation import gettext as _

from games.trading.enums import CrewRole
from registry.enums import STANDING, Status
from registry.models.profiles import Profile
from registry.models.submissions import Submission


class CrewApplication(Submission):
    """A person's role in a corner, which gives their card its ability.

    The reviewer has the last word on it.
    """

    noun = "role"

    profile = models.ForeignKey(Profile, models.PROTECT, related_name="crew_applications")
    role = models.CharField(max_length=20, choices=CrewRole.choices())
    statement = models.TextField(max_length=2000, blank=True)

    class Meta(Submission.Meta):
        verbose_name = "crew role"
        constraints = [
            models.UniqueConstraint(
                fields=["profile"], condition=Q(status=Status.VERIFIED), name="one_verified_role_a_person"
            )
        ]

    def __str__(self) -> str:
        return _("%(name)s as %(role)s") % {"name": self.profile, "role": self.get_role_display()}


class Cornering(Submission):
    """A crew member's word that they worked this fighter's corner.

    The best such fighter gives the Corner card its tier.
    """

    noun = "cornering"

    profile = models.ForeignKey(Profile, models.PROTECT, related_name="cornerings")
    fighter = models.ForeignKey(Profile, models.PROTECT, related_name="cornered_by")

    class Meta(Submission.Meta):
        verbose_name = "fighter cornered"
        verbose_name_plural = "fighters cornered"
        constraints = [
            models.CheckConstraint(condition=~Q(profile=F("fighter")), name="nobody_corners_themselves"),
            models.UniqueConstraint(
                fields=["profile", "fighter"], condition=Q(status__in=STANDING), name="cornering_once"
            ),
        ]

    def __str__(self) -> str:
        return _("%(name)s in the corner of %(fighter)s") % {
            "name": self.profile,
            "fighter": self.fighter.public_name,
        }
