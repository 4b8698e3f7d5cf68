"""What happens when a player misses the clock.

The prompt's default is played for them, and the miss is counted. Too many misses, in a row or in all, forfeit
the bout. If every seat forfeits at once, the bout is abandoned with no result. A chance to respond that runs
out is a pass, and counts as no miss.

`clocks` sets the deadlines, `advancing.resolve` applies these rules, and `notices` tells the table.
"""

from bouts.live import clocks
from bouts.models import Bout, Seat
from bouts.rankings.stakes import note_leaving
from games.interface import Prompt
from games.replay import Replay, Step, StepKind

MISSED_IN_A_ROW_TO_FORFEIT = 3
MISSED_TO_FORFEIT = 5


def count_misses(replay: Replay, seats: list[Seat]) -> list[Seat]:
    """Count a miss for each seat whose time has run out, and return those seats for the caller to save."""
    late = []
    for seat in clocks.overdue(seats):
        if prompt := _unanswered_prompt(replay, seat):
            late.append(seat)
            if not prompt.hurried:
                seat.missed += 1
                seat.missed_in_a_row += 1
    return late


def play_defaults_or_forfeit(bout: Bout, replay: Replay, late: list[Seat]) -> None:
    """Play the default for each late seat, or forfeit for one that has missed too often."""
    for seat in late:
        if (prompt := _unanswered_prompt(replay, seat)) is None:
            continue
        if has_forfeited(seat):
            replay.play(Step(seat.number, StepKind.FORFEIT))
            note_leaving(bout, seat)
        else:
            replay.play(Step(seat.number, StepKind.TIMEOUT, prompt.id, prompt.default))


def misses_left(seat: Seat) -> int:
    """Return how many more deadlines, missed in a row, would forfeit the bout."""
    return max(0, min(MISSED_IN_A_ROW_TO_FORFEIT - seat.missed_in_a_row, MISSED_TO_FORFEIT - seat.missed))


def has_forfeited(seat: Seat) -> bool:
    return misses_left(seat) == 0


def all_have_forfeited(seats: list[Seat], late: list[Seat]) -> bool:
    """Return whether every seat has just run out of misses together, which leaves nobody to win."""
    return len(late) == len(seats) and all(map(has_forfeited, late))


def _unanswered_prompt(replay: Replay, seat: Seat) -> Prompt | None:
    """Return the prompt that the seat was last shown, unless others' moves have since closed it."""
    prompt = replay.state.prompt(seat.number)
    return prompt if prompt and seat.was_shown(prompt.id) else None
