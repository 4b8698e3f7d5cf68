"""The model for an entrant's place in an event."""

from secrets import token_urlsafe

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from accounts.models import GUEST_NAME_LENGTH, User
from common.names import NameField
from common.web.links import public_url
from games.translation import bot_label
from tournaments.models.league import CLUB_LENGTH
from tournaments.models.tournament import Tournament


class EntryStatus(models.TextChoices):
    INVITED = "invited", _("Invited")
    WAITING = "waiting", _("Waiting list")
    ENTERED = "entered", pgettext_lazy("entrant", "Entered")
    DROPPED = "dropped", _("Dropped")
    DISQUALIFIED = "disqualified", _("Disqualified")


ABSENT_STATUSES = (EntryStatus.DROPPED, EntryStatus.DISQUALIFIED)
FIELD_STATUSES = (EntryStatus.ENTERED, *ABSENT_STATUSES)
"""The *field* is those who have a place in the draw, even if they have since left."""


def new_key() -> str:
    """Return a secret for a guest's private link."""
    return token_urlsafe(18)


def stored_bot_name(bot: str, number: int | str) -> str:
    """Return the English name under which an event stores one of its bots, such as “Novice bot 2”."""
    return f"{bot.capitalize()} bot {number}"


class Entry(models.Model):
    """An account, a guest or a bot in an event. A guest has an account with no password, opened by `key`."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entries")
    user = models.ForeignKey(User, models.PROTECT, null=True, related_name="entries")
    bot = models.CharField(max_length=20, blank=True)
    display_name = NameField(max_length=GUEST_NAME_LENGTH, blank=True, help_text="A guest's, or a bot's.")
    club = NameField(max_length=CLUB_LENGTH, blank=True)
    key = models.CharField(max_length=32, blank=True, db_index=True)
    status = models.CharField(max_length=12, choices=EntryStatus, default=EntryStatus.ENTERED)
    checked_in = models.BooleanField(default=False)
    seed = models.PositiveSmallIntegerField(null=True, help_text="Before the start, only if set by hand.")
    lineup = models.JSONField(null=True, help_text="Frozen when it was entered.")
    lineup_name = models.TextField(blank=True, help_text="What it was called when it was entered.")
    lineup_choices = models.JSONField(default=dict, help_text="What was chosen on the game's entry form.")
    joined_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name_plural = "entries"
        ordering = ["joined_at", "id"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "user"], name="one_entry_a_user"),
            models.UniqueConstraint(fields=["tournament", "seed"], name="one_entry_a_seed"),
            models.CheckConstraint(
                condition=Q(user=None) & ~Q(bot="") | Q(user__isnull=False, bot=""), name="a_person_or_a_bot"
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("tournaments:entry", args=[self.tournament_id, self.pk])

    @property
    def name(self) -> str:
        """Return what to call the entrant. A bot that has not been renamed is in the reader's language."""
        number = self.display_name.rpartition(" ")[2]
        if self.bot and self.display_name == stored_bot_name(self.bot, number):
            return gettext("%(bot)s bot %(number)s") % {"bot": bot_label(self.bot), "number": number}
        return self.display_name or (self.user.labelled_username if self.user else "")

    @property
    def is_guest(self) -> bool:
        """Say whether this is a guest whose link works. Giving the account a password ends that."""
        return bool(self.key and self.user and self.user.is_guest)

    @property
    def link(self) -> str | None:
        """Return a guest's private link, or None for anybody else."""
        return public_url(reverse("tournaments:guest", args=[self.key])) if self.is_guest else None

    @property
    def is_guest_who_left(self) -> bool:
        """Say whether this is a guest who left before playing.

        Such a guest is stored as invited, so that their name and link still work.
        """
        return self.status == EntryStatus.INVITED and self.is_guest

    @property
    def is_in_field(self) -> bool:
        """Say whether the entrant has a place, or had one and has since left."""
        return self.status in FIELD_STATUSES

    @property
    def is_absent(self) -> bool:
        """Say whether the entrant has dropped or been disqualified."""
        return self.status in ABSENT_STATUSES
