"""The model for a place where somebody else typed the name of a person who has withdrawn their consent."""

from typing import Self

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from registry.models.careers import AttestedBlock, RecordEntry, Title
from registry.models.profiles import Profile

MentioningRow = RecordEntry | Title | AttestedBlock


class MentionOutcome(models.TextChoices):
    """The ways in which a reviewer can settle a mention."""

    LINKED = "linked", _("It is this person, and the bout goes on their record")
    CLEARED = "cleared", _("The name is erased")
    SOMEONE_ELSE = "someone_else", _("It is somebody else, whose name is shown again")


class MentionQuerySet(models.QuerySet["Mention"]):
    def waiting(self) -> Self:
        return self.filter(is_someone_else=False)

    def with_rows(self) -> Self:
        return self.select_related("entry__fighter", "entry__opponent", "title__profile", "block__profile")


class Mention(models.Model):
    """A name that was taken out of a bout, title or attested block, kept here until a reviewer settles it.

    The row itself says "Retired fighter", so no page or export has to remember to hide anything.
    """

    noun = "mention"

    profile = models.ForeignKey(Profile, models.CASCADE, related_name="mentions")
    entry = models.ForeignKey(RecordEntry, models.CASCADE, null=True, blank=True, related_name="mentions")
    title = models.ForeignKey(Title, models.CASCADE, null=True, blank=True, related_name="mentions")
    block = models.ForeignKey(AttestedBlock, models.CASCADE, null=True, blank=True, related_name="mentions")
    typed = models.JSONField(default=dict)
    """Maps each field that held the name to the text that was typed in it."""
    shown = models.JSONField(default=dict)
    """Maps each of those fields to the text that replaced it."""
    is_someone_else = models.BooleanField(default=False)
    """A reviewer found that it is a namesake. The mention stays, so that the name is not hidden again."""
    found_at = models.DateTimeField(default=timezone.now)

    objects = MentionQuerySet.as_manager()

    class Meta:
        ordering = ["id"]
        constraints = [
            models.CheckConstraint(
                condition=Q(entry__isnull=False, title=None, block=None)
                | Q(entry=None, title__isnull=False, block=None)
                | Q(entry=None, title=None, block__isnull=False),
                name="mention_is_on_one_row",
            )
        ]

    def __str__(self) -> str:
        return f"Mention {self.pk}"

    @property
    def row(self) -> MentioningRow:
        """Return the record entry, title or attested block that held the name."""
        row = self.entry or self.title or self.block
        assert row is not None
        return row

    @property
    def names_the_opponent(self) -> bool:
        return "opponent_name" in self.typed and self.entry is not None and self.entry.opponent_id is None
