"""Works out bots' moves from plain values, so that it needs no lock and can be done in any process."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from bouts.models import Seat
from games.dice import Dice
from games.hosted import GAMES
from games.interface import Json
from games.replay import Replay, Step, StepKind


class Pace(Enum):
    """How long a table's bots take and who waits for them, which decides the worker that moves them."""

    QUICK = auto()
    """A person is at the table, and no bot is slow."""
    SLOW = auto()
    """A person is at the table, with a bot that the game lists as slow."""
    UNATTENDED = auto()
    """There are only bots."""


def pace_of(game: str, seats: Sequence[Seat]) -> Pace:
    if all(seat.bot for seat in seats):
        return Pace.UNATTENDED
    return Pace.SLOW if any(seat.bot in GAMES[game].slow_bots for seat in seats) else Pace.QUICK


@dataclass(frozen=True)
class BotTurn:
    """A bout in which a bot owes a choice, as it stood when it was last locked."""

    bout_id: int
    game: str
    setup: Json
    seed: str
    steps: Sequence[Step]
    bots: Mapping[int, str]
    """The name of the bot in each seat that has one."""
    pace: Pace
    question: str
    """A name for the first choice that is owed, which no other choice in any bout has."""

    def moves(self, replay: Replay | None = None) -> list[Step]:
        """Return the bots' next few moves. A replay of the steps saves rebuilding one, and is used up."""
        game = GAMES[self.game]
        replay = replay or Replay(game, self.setup, self.seed, self.steps)
        for _ in range(self._most_moves()):
            seat = next((seat for seat in replay.state.waiting() if seat in self.bots), None)
            if seat is None:
                break
            prompt = replay.state.prompt(seat)
            assert prompt is not None
            seen = [event for event in replay.events if event.visible_to(seat)]
            dice = Dice(self.seed, "bot", seat, prompt.id)
            action = game.bots[self.bots[seat]](replay.state.view(seat), prompt, seen, dice)
            replay.play(Step(seat, StepKind.CHOICE, prompt.id, action))
        return replay.steps[len(self.steps) :]

    def _most_moves(self) -> int:
        """Return how many moves one task makes, so that other bouts soon have the worker."""
        is_slow = not GAMES[self.game].slow_bots.isdisjoint(self.bots.values())
        if self.pace == Pace.UNATTENDED:
            return 10 if is_slow else 200
        return 1 if is_slow else 10
