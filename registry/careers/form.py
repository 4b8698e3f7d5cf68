"""Works out a fighter's recent form: their latest results, and the run of wins that they are on."""

from collections.abc import Iterable
from datetime import date
from itertools import takewhile
from typing import NamedTuple

from registry.enums import FightResult

FORM_LENGTH = 5
RESULT_OF_LETTER = {"L": FightResult.LOSS, "D": FightResult.DRAW, "W": FightResult.WIN}
_LETTERS: dict[str, str] = {result: letter for letter, result in RESULT_OF_LETTER.items()}
_WORST_FIRST = list(RESULT_OF_LETTER)


class Form(NamedTuple):
    latest: str
    """The latest results as letters, newest first, such as "WWLDW"."""
    winning_run: int
    last_fought: date | None


def form_of(results: Iterable[tuple[date, str]]) -> Form:
    """Return the form that these dated results show. A no contest neither adds to a run nor ends it.

    Of several bouts on one day the worst is taken as the last, since a loss ends a tournament.
    """
    dated = list(results)
    decided = [(day, _LETTERS[result]) for day, result in dated if result in _LETTERS]
    decided.sort(key=lambda bout: (-bout[0].toordinal(), _WORST_FIRST.index(bout[1])))
    letters = "".join(letter for _day, letter in decided)
    run = len(list(takewhile("W".__eq__, letters)))
    return Form(letters[:FORM_LENGTH], run, max((day for day, _result in dated), default=None))
