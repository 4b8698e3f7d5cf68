"""The models for a report, and for a measure that a moderator has taken."""

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import User

TEXT_LENGTH = 2000
CONTACT_LENGTH = 200


class SubjectKind(models.TextChoices):
    """The kinds of thing that can be reported. Each has a class in `moderation.subjects`."""

    PLAYER = "player", _("Player")
    PROFILE = "profile", _("Profile")
    DECK = "deck", _("Deck")
    EVENT = "event", _("Event")
    LEAGUE = "league", _("League")
    ORGANISATION = "organisation", _("Gym or promoter")
    SHOW = "show", _("Show")


class AboutSubject(models.Model):
    """An abstract model that points at a subject by its kind and id, and so can outlive it."""

    kind = models.CharField(max_length=20, choices=SubjectKind)
    subject_id = models.PositiveBigIntegerField()
    concerns = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
    """The account that the subject belonged to at the time."""
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True
        indexes = [models.Index(fields=["kind", "subject_id"], name="%(class)s_subject")]

    @property
    def case_url(self) -> str:
        return reverse("admin:moderation_case", args=[self.kind, self.subject_id])


class ReportStatus(models.TextChoices):
    OPEN = "open", _("Open")
    ACTED_ON = "acted_on", _("Acted on")
    DISMISSED = "dismissed", _("Dismissed")


class Report(AboutSubject):
    """A complaint about something on the site. Only moderators and its sender read it."""

    reason = models.TextField()
    removal = models.BooleanField(default=False)
    """The sender says that they are the person shown, or their guardian, and asks for removal."""
    contact = models.TextField(blank=True)
    reporter = models.ForeignKey(User, models.SET_NULL, null=True, related_name="reports")
    status = models.CharField(max_length=10, choices=ReportStatus, default=ReportStatus.OPEN, db_index=True)
    closed_at = models.DateTimeField(null=True)

    class Meta(AboutSubject.Meta):
        ordering = ["id"]
        constraints = [
            models.CheckConstraint(
                condition=Q(status=ReportStatus.OPEN) ^ Q(closed_at__isnull=False),
                name="closed_report_has_a_time",
            )
        ]

    def __str__(self) -> str:
        return f"Report {self.pk}"


class Action(models.TextChoices):
    RENAME = "rename", _("Renamed")
    HIDE = "hide", _("Hidden")
    HIDE_PHOTO = "hide_photo", _("Photo hidden")
    SUSPEND = "suspend", _("Suspended")


class Measure(AboutSubject):
    """One thing that a moderator did. It changes the subject's own row, and keeps what an undo needs."""

    action = models.CharField(max_length=20, choices=Action)
    before = models.JSONField(default=dict)
    after = models.JSONField(default=dict)
    """These two hold the columns that it changed, by name. A suspension has none."""
    reason = models.TextField()
    moderator = models.ForeignKey(User, models.PROTECT, related_name="+")
    undone_at = models.DateTimeField(null=True)

    class Meta(AboutSubject.Meta):
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"Measure {self.pk}"

    @property
    def replaced_text(self) -> str:
        """Return the names and other text that the measure took away."""
        texts = (text for column, text in self.before.items() if column != "status" and isinstance(text, str))
        return " · ".join(filter(None, texts))
