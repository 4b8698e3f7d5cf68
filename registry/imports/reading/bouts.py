"""The bouts that a file holds, before anything is known of who is on record."""

from typing import NamedTuple

from registry.careers.dates import PartialDate
from registry.enums import Result, opposite


class Person(NamedTuple):
    name: str
    ref: str = ""
    """The id that the file gives them."""


NOBODY = Person("")


class Bout(NamedTuple):
    line: int
    fighter: Person
    """`NOBODY` in a career, which does not name its subject."""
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

    def from_the_other_side(self) -> "Bout":
        return self._replace(fighter=self.opponent, opponent=self.fighter, result=opposite(self.result))

    def with_no_winner(self) -> "Bout":
        """Return the bout as a no contest, which gives neither fighter a win."""
        return self._replace(result=Result.NO_CONTEST)
