"""The models that make up a fighter's career: record entries, titles and attested blocks."""

import re
from calendar import monthrange
from dataclasses import dataclass
from datetime import date
from typing import ClassVar, Self

from django.apps import apps
from django.core.exceptions import ValidationError
from django.db import models
from django.db.models import Exists, F, OuterRef, Q
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from common.dates import BUDDHIST_ERA
from common.names import NameField
from games.trading.enums import Discipline
from registry.careers.dates import FIRST_YEAR, LAST_YEAR, PartialDate, years_text
from registry.enums import (
    WAITING,
    BoutClass,
    BoutKind,
    FightResult,
    Method,
    Status,
    TitleLevel,
    opposite,
    result_mark,
)
from registry.models.profiles import NAME_LENGTH, RETIRED_FIGHTER, Profile, record_text
from registry.models.search_columns import KEY_LENGTH, Folded, search_key
from registry.models.submissions import Submission, SubmissionQuerySet

UNKNOWN_OPPONENT = gettext_noop("Unknown opponent")
NEWEST_FIRST = (F("year").desc(), F("month").desc(nulls_last=True), F("day").desc(nulls_last=True), "-id")


ENTRY_DETAILS = (
    *("opponent_name", "year", "month", "day", "result", "discipline", "bout_class", "kind"),
    *("method", "method_text", "round", "time", "event", "location", "notes"),
)
MOST_ROUNDS = 300
MOST_IN_A_BLOCK = 1000


def _common_era(field: str, year: int) -> int:
    """Return the year in the common era.

    Thai records count from the Buddhist era, whose years cannot be mistaken for ours.
    """
    year = year - BUDDHIST_ERA if year > LAST_YEAR else year
    if not FIRST_YEAR <= year <= LAST_YEAR:
        raise ValidationError(
            {field: _("Give the year in four digits, such as 2019 or (Buddhist era) 2562.")}
        )
    return year


class Dated(models.Model):
    """An abstract model with a date whose day, or day and month, may be unknown."""

    year = models.PositiveSmallIntegerField()
    month = models.PositiveSmallIntegerField(null=True, blank=True)
    day = models.PositiveSmallIntegerField(null=True, blank=True)

    class Meta:
        abstract = True
        constraints = [
            models.CheckConstraint(
                condition=Q(day=None) | Q(month__isnull=False), name="%(class)s_day_has_month"
            )
        ]

    def clean(self) -> None:
        if self.year is None:
            return
        self.year = _common_era("year", self.year)
        if self.month is not None and not 1 <= self.month <= 12:
            raise ValidationError({"month": _("A month is from 1 to 12.")})
        if self.day is None:
            return
        if self.month is None:
            raise ValidationError({"month": _("A day needs its month.")})
        if not 1 <= self.day <= monthrange(self.year, self.month)[1]:
            raise ValidationError(
                {
                    "day": _("%(month)s has no day %(day)s.")
                    % {"month": PartialDate(self.year, self.month), "day": self.day}
                }
            )

    @property
    def date(self) -> PartialDate:
        return PartialDate(self.year, self.month, self.day)


@dataclass(frozen=True, slots=True)
class EntrySide:
    """A record entry as it reads on one of its two fighters' records."""

    entry: "RecordEntry"
    result: str
    opponent: Profile | None

    @property
    def result_label(self) -> str:
        return str(FightResult(self.result).label) if self.result else ""

    @property
    def mark(self) -> str:
        return result_mark(self.result) if self.result else "–"

    @property
    def opponent_name(self) -> str:
        if self.opponent:
            return self.opponent.public_name
        name = self.entry.opponent_name or UNKNOWN_OPPONENT
        return _(name) if name in (UNKNOWN_OPPONENT, RETIRED_FIGHTER) else name


def still_to_come(today: date | None = None) -> Q:
    """Return a filter for the bouts or titles whose earliest possible day is after today."""
    today = today or timezone.localdate()
    this_year = Q(year=today.year)
    later = Q(year__gt=today.year) | this_year & Q(month__gt=today.month)
    return later | this_year & Q(month=today.month, day__gt=today.day)


def _has_protected_fighter() -> Q:
    """Return a test for the bouts in which a protected person fought, or in which their name was typed."""
    mentions = apps.get_model("registry", "Mention").objects.waiting().filter(entry=OuterRef("pk"))
    in_it = Q(pk=OuterRef("fighter")) | Q(pk=OuterRef("opponent"))
    protected = Profile.objects.exclude(protection="")
    return Exists(protected.filter(in_it)) | Exists(mentions.exclude(profile__protection=""))


class RecordEntryQuerySet(SubmissionQuerySet["RecordEntry"]):
    def public(self, today: date | None = None) -> Self:
        """Return the verified bouts, except the upcoming ones of a protected person.

        Each is annotated with `is_protected`, which `public_event` and `public_location` read.
        """
        marked = self.verified().annotate(is_protected=_has_protected_fighter())
        return marked.exclude(still_to_come(today) & Q(is_protected=True))

    def between_adults(self) -> Self:
        """Return the bouts that may be shown at a place, as on a show's page or its bill."""
        return self.exclude(_has_protected_fighter())

    def record_of(self, profile: Profile, part: slice = slice(None)) -> list[EntrySide]:
        """Return these entries from the fighter's side, newest first, in one query. `part` slices them."""
        entries = self.about(profile.pk).select_related("fighter", "opponent").order_by(*NEWEST_FIRST)
        return [entry.seen_by(profile.pk) for entry in entries[part]]


class RecordEntry(Submission, Dated, Folded):
    """One real bout. With a linked opponent it is on both records, so read it through `seen_by`."""

    noun = "entry"
    sides = ("fighter", "opponent")

    fighter = models.ForeignKey(Profile, models.PROTECT, related_name="+")
    opponent = models.ForeignKey(Profile, models.PROTECT, null=True, blank=True, related_name="+")
    opponent_name = NameField(max_length=NAME_LENGTH, blank=True)
    """The opponent's name as it was given. It is empty, with no linked opponent, when nobody remembers."""
    result = models.CharField(max_length=10, choices=FightResult, blank=True)
    """The result from `fighter`'s side. A contest must have one."""
    method = models.CharField(max_length=20, choices=Method, blank=True)
    method_text = NameField("method in detail", max_length=200, blank=True)
    bout_class = models.CharField("class", max_length=10, choices=BoutClass, default=BoutClass.PRO)
    kind = models.CharField(max_length=10, choices=BoutKind, default=BoutKind.CONTEST)
    discipline = models.CharField(max_length=20, choices=Discipline.choices())
    event = NameField(max_length=200, blank=True)
    search_event = models.CharField(max_length=KEY_LENGTH, editable=False)
    location = NameField(max_length=200, blank=True)
    round = models.PositiveSmallIntegerField(null=True, blank=True)
    time = models.CharField(max_length=10, blank=True)
    """The time into the round at which the bout ended, as M:SS."""
    notes = models.TextField(max_length=2000, blank=True)
    replaces = models.ForeignKey("self", models.PROTECT, null=True, blank=True, related_name="edits")
    """The verified entry that this is an edit of. That one counts until this is verified."""
    from_both_sides = models.BooleanField(default=False)
    """The opponent submitted it too, so a further submission of theirs is another bout."""
    opponents_entry = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="+")
    """The opponent's own account of the bout, which gave way to this one. It holds their notes."""

    is_protected: bool
    """A protected person fought in it. Only the entries from `public()` have this."""

    objects: ClassVar = RecordEntryQuerySet.as_manager()

    class Meta(Submission.Meta):
        verbose_name_plural = "record entries"
        indexes = [
            *Submission.Meta.indexes,
            # A feed finds people's latest bouts in these alone, since their rows lie all over the table.
            *(
                models.Index(
                    fields=[side, "year", "month", "day", "status", "kind", "batch", "id"],
                    name=f"entry_{side}_year",
                )
                for side in ("fighter", "opponent")
            ),
        ]
        constraints = [
            *Dated.Meta.constraints,
            models.CheckConstraint(condition=~Q(opponent=F("fighter")), name="entry_has_two_fighters"),
            models.CheckConstraint(
                condition=~Q(kind=BoutKind.CONTEST, result=""), name="contest_has_a_result"
            ),
            models.UniqueConstraint(
                fields=["replaces"], condition=Q(status__in=WAITING), name="one_waiting_edit_an_entry"
            ),
        ]

    def __str__(self) -> str:
        return self._between(self.fighter.public_name, self.seen_by(self.fighter_id).opponent_name)

    def clean(self) -> None:
        super().clean()
        if self.kind == BoutKind.CONTEST and not self.result:
            raise ValidationError({"result": _("A contest needs its result.")})
        if self.round is not None and not 1 <= self.round <= MOST_ROUNDS:
            raise ValidationError({"round": _("A round is from 1 to %(most)s.") % {"most": MOST_ROUNDS}})
        if self.time and not re.fullmatch(r"[0-9]{1,3}:[0-5][0-9]", self.time):
            raise ValidationError({"time": _("Give the time as minutes and seconds, such as 2:45.")})

    def fold(self) -> None:
        self.search_event = search_key(self.event)

    def copy_details(self) -> "RecordEntry":
        """Return an unsaved entry with the same details, from which to make an edit."""
        return RecordEntry(**{field: getattr(self, field) for field in ENTRY_DETAILS})

    def seen_by(self, profile_id: int) -> EntrySide:
        """Return the entry as it reads on the record of this one of its fighters."""
        if profile_id == self.fighter_id:
            return EntrySide(self, self.result, self.opponent)
        return EntrySide(self, opposite(self.result), self.fighter)

    @property
    def reviewers_label(self) -> str:
        """Return the bout with both fighters' names, even if one has withdrawn from the public pages."""
        return self._between(self.fighter, self.opponent or self.opponent_name or _(UNKNOWN_OPPONENT))

    def _between(self, fighter: object, opponent: object) -> str:
        return _("%(fighter)s v %(opponent)s, %(date)s") % {
            "fighter": fighter,
            "opponent": opponent,
            "date": self.date,
        }

    @property
    def is_edit(self) -> bool:
        """Return whether this is an edit that has not taken the place of its original."""
        return self.replaces_id is not None and self.status != Status.VERIFIED

    @property
    def public_event(self) -> str:
        """Return the event's name, unless it could tell where a protected person fought."""
        return "" if self.is_protected else self.event

    @property
    def public_location(self) -> str:
        return "" if self.is_protected else self.location

    @property
    def method_label(self) -> str:
        # `get_method_display` would translate every method, for each row of a record.
        return self.method_text or (self.method and str(Method(self.method).label))


class Title(Submission, Dated):
    """A title won. Its name decides nothing: a reviewer sets the level when verifying it."""

    noun = "title"

    profile = models.ForeignKey(Profile, models.PROTECT, related_name="titles")
    name = NameField(max_length=200)
    level = models.CharField(max_length=20, choices=TitleLevel, blank=True)
    discipline = models.CharField(max_length=20, choices=Discipline.choices())
    entry = models.ForeignKey(RecordEntry, models.SET_NULL, null=True, blank=True, related_name="titles")
    """The bout that won it, where that is known."""
    went_with_entry = models.BooleanField(default=False)
    """The title was rejected or revoked only because its win was, and returns if the win does."""

    class Meta(Submission.Meta):
        constraints = [
            *Dated.Meta.constraints,
            models.CheckConstraint(
                condition=~Q(status=Status.VERIFIED, level=""), name="verified_title_has_a_level"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.name}, {self.date}"


class AttestedBlock(Submission):
    """Undocumented bouts that a gym or promoter vouches for. They count, and are labelled as attested."""

    noun = "block"

    profile = models.ForeignKey(Profile, models.PROTECT, related_name="blocks")
    wins = models.PositiveSmallIntegerField(default=0)
    losses = models.PositiveSmallIntegerField(default=0)
    draws = models.PositiveSmallIntegerField(default=0)
    wins_by_stoppage = models.PositiveSmallIntegerField(null=True, blank=True)
    losses_by_stoppage = models.PositiveSmallIntegerField(null=True, blank=True)
    """These two are None where the gym or promoter does not say, which differs from saying none."""
    first_year = models.PositiveSmallIntegerField()
    last_year = models.PositiveSmallIntegerField()
    discipline = models.CharField(max_length=20, choices=Discipline.choices())
    bout_class = models.CharField("class", max_length=10, choices=BoutClass, default=BoutClass.PRO)
    attested_by = NameField(max_length=200)

    class Meta(Submission.Meta):
        constraints = [
            models.CheckConstraint(condition=Q(first_year__lte=F("last_year")), name="block_years_in_order"),
            models.CheckConstraint(condition=~Q(wins=0, losses=0, draws=0), name="block_has_bouts"),
            models.CheckConstraint(
                condition=Q(wins_by_stoppage__lte=F("wins"), losses_by_stoppage__lte=F("losses")),
                name="block_stoppages_fit",
            ),
        ]

    def __str__(self) -> str:
        return _("%(record)s in %(years)s, attested by %(name)s") % {
            "record": self.record,
            "years": self.years,
            "name": self.attested_by,
        }

    def clean(self) -> None:
        if None in (self.first_year, self.last_year, self.wins, self.losses, self.draws):
            return
        self.first_year = _common_era("first_year", self.first_year)
        self.last_year = _common_era("last_year", self.last_year)
        if self.last_year < self.first_year:
            raise ValidationError({"last_year": _("The last year is before the first.")})
        if self.last_year > timezone.localdate().year:
            raise ValidationError({"last_year": _("That year has not come yet.")})
        if not 1 <= self.wins + self.losses + self.draws <= MOST_IN_A_BLOCK:
            raise ValidationError(
                {"wins": _("A block holds from 1 to %(most)s bouts.") % {"most": f"{MOST_IN_A_BLOCK:,}"}}
            )
        for field, most, message in (
            ("wins_by_stoppage", self.wins, _("This cannot be more than the wins (%(most)s).")),
            ("losses_by_stoppage", self.losses, _("This cannot be more than the losses (%(most)s).")),
        ):
            if (getattr(self, field) or 0) > most:
                raise ValidationError({field: message % {"most": most}})

    @property
    def stoppages(self) -> str:
        """Return a sentence or two on how many bouts were stopped, or "" if the block does not say."""
        told = (
            (self.wins_by_stoppage, _("Wins by stoppage: %(count)s.")),
            (self.losses_by_stoppage, _("Losses by stoppage: %(count)s.")),
        )
        return " ".join(text % {"count": count} for count, text in told if count is not None)

    @property
    def record(self) -> str:
        return record_text(self.wins, self.losses, self.draws)

    @property
    def years(self) -> str:
        return years_text(self.first_year, self.last_year)
