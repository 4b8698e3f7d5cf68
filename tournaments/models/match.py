"""The models for a stored match, the bouts fought for it, and its players' reports and scores."""

from typing import Any

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext

from bouts.models import Bout
from tournaments.formats.match import Bracket, How, Match, Result
from tournaments.formats.titles import title_in_words
from tournaments.models.entry import Entry
from tournaments.models.tournament import Tournament

_PLAIN_COLUMNS = ("key", "round", "position", "title", "group", "ready", "is_final")
MATCH_COLUMNS = (*_PLAIN_COLUMNS, "bracket", "sides", "result", "awaits")


def result_to_json(result: Result) -> dict[str, Any]:
    return {
        "places": list(result.places),
        "how": result.how,
        "wins": list(result.wins),
        "draws": result.draws,
    }


def result_from_json(data: dict[str, Any]) -> Result:
    return Result(tuple(data["places"]), How(data["how"]), tuple(data["wins"]), data["draws"])


def columns_of(match: Match) -> dict[str, Any]:
    """Return the values of the `StoredMatch` columns that hold this match."""
    return {name: getattr(match, name) for name in _PLAIN_COLUMNS} | {
        "bracket": match.bracket,
        "sides": list(match.sides),
        "result": match.result and result_to_json(match.result),
        "awaits": list(match.awaits),
    }


def match_from(row: dict[str, Any]) -> Match:
    """Return the match that a `StoredMatch` row's values describe."""
    return Match(
        **{name: row[name] for name in _PLAIN_COLUMNS},
        bracket=Bracket(row["bracket"]),
        sides=tuple(row["sides"]),
        result=row["result"] and result_from_json(row["result"]),
        awaits=tuple(row["awaits"]),
    )


class StoredMatch(models.Model):
    """A `formats.match.Match` as last derived. Only `stored_matches` and `mid_round` write it."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="matches")
    key = models.CharField(max_length=50)
    bracket = models.CharField(max_length=10, choices=Bracket)
    round = models.PositiveSmallIntegerField()
    position = models.PositiveSmallIntegerField()
    title = models.CharField(max_length=40)
    group = models.PositiveSmallIntegerField(default=0)
    sides = models.JSONField(help_text="Entries' ids. Null is not known yet, and 0 is nobody.")
    awaits = models.JSONField(
        default=list, help_text="Where each side comes from, if the tree does not show it."
    )
    result = models.JSONField(null=True)
    ready = models.BooleanField(default=False)
    is_final = models.BooleanField(default=False)

    table = models.PositiveSmallIntegerField(null=True)
    scorecards = models.JSONField(default=list)
    disputed = models.BooleanField(default=False, help_text="Its players' reports disagree.")
    version = models.PositiveIntegerField(default=1, help_text="Rises when its sides or result change.")

    class Meta:
        verbose_name = "match"
        verbose_name_plural = "matches"
        indexes = [
            models.Index(fields=["tournament"], condition=Q(ready=True), name="matches_ready"),
            models.Index(fields=["tournament", "bracket", "round", "position"]),
        ]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "key"], name="one_match_a_key"),
            models.CheckConstraint(
                condition=Q(ready=False) | Q(result__isnull=True), name="a_decided_match_is_not_ready"
            ),
        ]

    def __str__(self) -> str:
        return gettext("%(title)s, match %(position)d") % {
            "title": title_in_words(self.title),
            "position": self.position,
        }

    def get_absolute_url(self) -> str:
        return reverse("tournaments:match", args=[self.tournament_id, self.pk])

    def as_match(self) -> Match:
        return match_from(vars(self))


class StoredScores(models.Model):
    """What an entrant of a Swiss has scored in each match, as last derived."""

    entry = models.OneToOneField(Entry, models.CASCADE, primary_key=True, related_name="+")
    scores = models.JSONField(help_text="A list for each `formats.standings.MatchScore`.")

    class Meta:
        verbose_name_plural = "stored scores"

    def __str__(self) -> str:
        return f"Scores of entry {self.pk}"


class BoutState(models.TextChoices):
    OPEN = "open"
    COUNTED = "counted"
    VOID = "void"


class MatchBout(models.Model):
    """A bout fought for a match. It outlives a match that is taken back, to be unsealed with the rest."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="bouts")
    match = models.ForeignKey(StoredMatch, models.SET_NULL, null=True, related_name="bouts")
    bout = models.OneToOneField(Bout, models.PROTECT, related_name="match_bout")
    seated = models.JSONField(help_text="The entry in each seat.")
    state = models.CharField(max_length=10, choices=BoutState, default=BoutState.OPEN)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["match"], condition=Q(state="open"), name="one_open_bout_a_match")
        ]

    def __str__(self) -> str:
        return f"Bout {self.bout_id}"


class Report(models.Model):
    """One player's report of a match's result, which is kept until the match has one."""

    match = models.ForeignKey(StoredMatch, models.CASCADE, related_name="reports")
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="+")
    result = models.JSONField()

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["match", "entry"], name="one_report_a_player")]

    def __str__(self) -> str:
        return f"Report {self.pk}"
