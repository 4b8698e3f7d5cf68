"""What happened in a bout. These rows are written once."""

from django.db import models
from django.utils import timezone

from bouts.models.table import Bout
from common.models import Immutable
from games.interface import Event, RoundScore
from games.replay import Step, StepKind


class Action(Immutable):
    """One step of a bout: a choice, a default that the clock played, a concession or a forfeit."""

    bout = models.ForeignKey(Bout, models.PROTECT, related_name="actions")
    number = models.PositiveIntegerField()
    seat = models.PositiveSmallIntegerField()
    kind = models.CharField(max_length=10, choices=[(kind.value, kind.value) for kind in StepKind])
    prompt = models.CharField(max_length=40, blank=True)
    action = models.JSONField(null=True)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["bout", "number"], name="actions_in_one_order"),
            models.UniqueConstraint(
                fields=["bout", "seat", "prompt"], condition=~models.Q(prompt=""), name="one_answer_a_prompt"
            ),
        ]

    def __str__(self) -> str:
        return f"Action {self.number}"

    @classmethod
    def of(cls, bout: Bout, number: int, step: Step) -> "Action":
        return cls(
            bout=bout, number=number, seat=step.seat, kind=step.kind, prompt=step.prompt, action=step.action
        )

    def as_step(self) -> Step:
        return Step(self.seat, StepKind(self.kind), self.prompt, self.action)


class BoutEvent(Immutable):
    """One thing that the engine reported, stored so that pages can be drawn without it."""

    bout = models.ForeignKey(Bout, models.PROTECT, related_name="events")
    number = models.PositiveIntegerField()
    kind = models.CharField(max_length=30)
    data = models.JSONField()
    audience = models.JSONField(null=True, help_text="The only seats that may see it, if it is private.")

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["bout", "number"], name="events_in_one_order")]

    def __str__(self) -> str:
        return f"Event {self.number}"

    def as_event(self) -> Event:
        return Event(self.kind, self.data, None if self.audience is None else tuple(self.audience))


class Scorecard(Immutable):
    """One judge's score for one round."""

    bout = models.ForeignKey(Bout, models.PROTECT, related_name="scorecards")
    judge = models.CharField(max_length=20)
    round = models.PositiveSmallIntegerField()
    red = models.PositiveSmallIntegerField()
    blue = models.PositiveSmallIntegerField()
    reason = models.TextField()
    grounds = models.JSONField(null=True, help_text="The reason as codes and figures. Release 1 stored none.")

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["bout", "judge", "round"], name="one_score_a_round")]

    def __str__(self) -> str:
        return f"{self.judge}, round {self.round}: {self.red}-{self.blue}"

    def as_score(self) -> RoundScore:
        return RoundScore(self.judge, self.round, self.red, self.blue, self.reason, self.grounds)
