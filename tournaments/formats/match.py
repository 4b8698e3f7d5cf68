"""A match and its result, and the rule for when a stored result still applies."""

from collections.abc import Set
from dataclasses import dataclass

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _

from tournaments.formats.titles import title_in_words

NOBODY = 0
"""The value of a side that nobody will fill, as opposite a bye. A side that is not known yet is None."""
ABSENT = 0
"""The place of a side that did not play."""

Sides = tuple[int | None, ...]


class Bracket(TextChoices):
    SWISS = "swiss", _("Swiss")
    GROUP = "group", _("Round robin")
    MAIN = "main", _("Bracket")
    THIRD = "third", _("Third place")
    UPPER = "upper", _("Upper bracket")
    LOWER = "lower", _("Lower bracket")
    FINAL = "final", _("Grand final")


QUALIFYING = (Bracket.SWISS, Bracket.GROUP)


class How(TextChoices):
    """How a match was decided.

    A forfeit is entered, and lasts. A walkover follows by itself from a drop or a disqualification.
    """

    PLAYED = "played"
    FORFEIT = "forfeit"
    WALKOVER = "walkover"
    BYE = "bye"


@dataclass(frozen=True, slots=True)
class Result:
    places: tuple[int, ...]
    """Each side's finishing place, from 1. Level sides share a place."""
    how: How = How.PLAYED
    wins: tuple[int, ...] = ()
    """The bouts won by each side, if there are two and they played."""
    draws: int = 0


@dataclass(frozen=True, slots=True)
class Match:
    key: str
    """An identifier that stays with the match, even if a late entry renumbers the rounds."""
    bracket: Bracket
    round: int
    position: int
    title: str
    """In English, as it is stored. People are shown its `heading`."""
    sides: Sides
    result: Result | None = None
    group: int = 0
    ready: bool = False
    """Whether its entrants are known and free, so that it can be played now."""
    is_final: bool = False
    awaits: tuple[str, ...] = ()
    """A label for where each side comes from, if the bracket's lines do not show it."""

    @property
    def heading(self) -> str:
        return title_in_words(self.title)

    @property
    def is_knockout(self) -> bool:
        return self.bracket not in QUALIFYING

    @property
    def is_fought(self) -> bool:
        """Say whether it has a result that was entered, rather than a bye or a walkover."""
        return self.result is not None and self.result.how in (How.PLAYED, How.FORFEIT)

    @property
    def entrants(self) -> list[int]:
        return [side for side in self.sides if side]

    @property
    def winner(self) -> int | None:
        if self.result is None or self.result.places.count(1) != 1:
            return None
        return self.sides[self.result.places.index(1)]


def result_for(sides: Sides, stored: Match | None, absent: Set[int]) -> Result | None:
    """Return the stored result if it still applies, or a bye or walkover if there is nobody to play.

    A walkover lasts as long as the absence that caused it.
    """
    if None in sides:
        return None
    if stored and stored.result and stored.sides == sides:
        if stored.result.how != How.WALKOVER:
            return stored.result
        places = zip(sides, stored.result.places, strict=True)
        if all(side in absent for side, place in places if side and place == ABSENT):
            return stored.result
    present = tuple(int(side != NOBODY and side not in absent) for side in sides)
    if sum(present) > 1:
        return None
    return Result(present, How.BYE if absent.isdisjoint(sides) else How.WALKOVER)
