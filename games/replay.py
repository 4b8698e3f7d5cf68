"""Rebuilds a game from its setup, its seed and what the seats did."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from games.interface import Game, IllegalAction, Json, Prompt, Withdrawal
from games.translation import gettext as _


class StepKind(StrEnum):
    CHOICE = "choice"
    TIMEOUT = "timeout"
    CONCEDE = "concede"
    FORFEIT = "forfeit"


@dataclass(frozen=True, slots=True)
class Step:
    """One thing that a seat did. Only a choice or a time-out has a prompt and an action."""

    seat: int
    kind: StepKind
    prompt: str = ""
    action: object = None


class StalePrompt(IllegalAction):
    """The step answers a prompt that its seat does not have."""


def seed_hash(seed: str) -> str:
    """Return the hash that is shown from the start, to prove afterwards that the seed was not changed."""
    return hashlib.sha256(seed.encode()).hexdigest()


class Replay:
    """A game's state and all its events, after some steps."""

    def __init__(self, game: Game, setup: Json, seed: str, steps: Iterable[Step] = ()) -> None:
        self.state, self.events = game.start(setup, seed)
        self.steps: list[Step] = []
        self.occasions: list[tuple[Prompt | None, int]] = []
        """For each step, the prompt that it answered and the number of events before it."""
        for step in steps:
            self.play(step)

    def play(self, step: Step) -> None:
        """Apply one step. If the rules refuse it, raise IllegalAction with nothing changed."""
        prompt, events_before = None, len(self.events)
        if step.kind in (StepKind.CONCEDE, StepKind.FORFEIT):
            self.events += self.state.withdraw(step.seat, Withdrawal(step.kind))
        else:
            prompt = self.state.prompt(step.seat)
            if prompt is None or prompt.id != step.prompt:
                raise StalePrompt(_("That choice was for an earlier moment of the bout."))
            if step.kind is StepKind.TIMEOUT and step.action != prompt.default:
                raise IllegalAction(_("A time-out plays the default and nothing else."))
            self.events += self.state.apply(step.seat, step.action)
        self.steps.append(step)
        self.occasions.append((prompt, events_before))
