"""Finds the remarks on a bout: each missed clock, lapsed chance to respond, and overtaken choice.

An engine has no clock, and its events are sealed in the digest, so remarks are stored beside the events.
"""

from dataclasses import asdict, dataclass
from enum import StrEnum

from games.interface import Game, Json
from games.replay import Replay, StepKind


class RemarkKind(StrEnum):
    MISSED = "missed"
    LAPSED = "lapsed"
    OVERTAKEN = "overtaken"


@dataclass(frozen=True)
class Remark:
    """A note in the commentary about something that the engine's events do not tell."""

    kind: str
    seat: int
    after_event: int
    """The number of the event that it follows."""
    is_latest: bool
    """Whether it is about the last thing that the seat did."""
    by: int | None = None
    """For an overtaken choice, the seat whose choice came first."""

    def visible_to(self, seat: int | None) -> bool:
        """Return whether this seat, or with None a spectator, may see the remark.

        Only a miss is public: the others would tell the table what a player holds, or was asked.
        """
        return self.kind == RemarkKind.MISSED or seat == self.seat


def remarks_on(game: Game, replay: Replay) -> list[Json]:
    """Return the remarks on a bout so far, as they are stored."""
    latest = {step.seat: step for step in replay.steps}
    remarks = []
    for step, (prompt, events_before) in zip(replay.steps, replay.occasions, strict=True):
        if prompt is None:
            continue
        is_latest = latest[step.seat] is step
        if step.kind == StepKind.TIMEOUT:
            kind = RemarkKind.LAPSED if prompt.hurried else RemarkKind.MISSED
            remarks.append(Remark(kind, step.seat, events_before, is_latest))
        elif race := game.overtaken(step.seat, prompt, step.action, replay.events, events_before):
            remarks.append(Remark(RemarkKind.OVERTAKEN, step.seat, race.event + 1, is_latest, race.by))
    return [asdict(remark) for remark in remarks]
