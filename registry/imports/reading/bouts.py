"""Holds the bouts and people as a file gives them, before they are compared with what is on record."""

from typing import NamedTuple

from registry.careers.dates import PartialDate
from registry.enums import FightResult, opposite


class Person(NamedTuple):
    """A fighter as one cell of the file names them."""

    name: str
    ref: str = ""
    """The id that the file gives them."""


NOBODY = Person("")


class BoutRow(NamedTuple):
    """One row of a file, read as a bout. The result is that of `fighter`."""

    line: int
    fighter: Person
    """The fighter is `NOBODY` in a career, whose rows name only the opponents."""
    opponent: Person
    date: PartialDate
    result: str
    kind: str
    method: str
    method_text: str
    round: int | None
    time: str
    event: str
    location: str
    notes: str
    discipline: str
    bout_class: str

    def from_the_other_side(self) -> "BoutRow":
        """Return the bout with its fighters swapped and its result reversed."""
        return self._replace(fighter=self.opponent, opponent=self.fighter, result=opposite(self.result))

    def with_no_winner(self) -> "BoutRow":
        """Return the bout as a no contest, which gives neither fighter a win."""
        return self._replace(result=FightResult.NO_CONTEST)
