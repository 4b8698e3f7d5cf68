"""The settings that decide an event's format, and the limits on its size."""

from dataclasses import dataclass

from django.db.models import TextChoices

from common.errors import Refused

MAX_FIELD = 4096
MAX_GROUP = 64
MAX_ROUNDS = 30
MAX_GROUP_MATCHES = 20_000


class Format(TextChoices):
    SINGLE_ELIMINATION = "single_elimination", "Single elimination"
    DOUBLE_ELIMINATION = "double_elimination", "Double elimination"
    ROUND_ROBIN = "round_robin", "Round robin"
    SWISS = "swiss", "Swiss"


class Tiebreak(TextChoices):
    OPPONENTS = "opponents", "Opponents’ match-win rate"
    BOUTS = "bouts", "Bout-win rate"
    OPPONENTS_BOUTS = "opponents_bouts", "Opponents’ bout-win rate"
    HEAD_TO_HEAD = "head_to_head", "Head to head"
    WINS = "wins", "Matches won"


KNOCKOUTS = (Format.SINGLE_ELIMINATION, Format.DOUBLE_ELIMINATION)


@dataclass(frozen=True, kw_only=True)
class Plan:
    """An event's format and its options. Options that do not fit together are refused."""

    format: Format
    rounds: int = 0
    """The number of Swiss rounds. 0 means enough to leave one entrant unbeaten."""
    table_size: int = 2
    groups: int = 1
    cut: int = 0
    """How many go on from Swiss or groups to a knockout."""
    cut_format: Format = Format.SINGLE_ELIMINATION
    third_place: bool = False
    reset: bool = True
    """Whether double elimination has a second grand final if the unbeaten finalist loses the first."""
    chosen_tiebreaks: tuple[Tiebreak, ...] = ()

    def __post_init__(self) -> None:
        if self.cut and self.is_knockout:
            raise Refused.about(
                "cut", "A top cut follows Swiss or a round robin, not an elimination bracket."
            )
        if self.cut == 1:
            raise Refused.about("cut", "A top cut needs at least 2 entrants.")
        if self.rounds and self.format != Format.SWISS:
            raise Refused.about("rounds", "Only Swiss has a number of rounds to choose.")
        if self.rounds > MAX_ROUNDS:
            raise Refused.about("rounds", f"Swiss has at most {MAX_ROUNDS} rounds.")
        if self.table_size > 2 and self.format != Format.SWISS:
            raise Refused.about(
                "table_size", "Tables of more than two are seated round by round: choose Swiss."
            )
        if self.groups > 1 and self.format != Format.ROUND_ROBIN:
            raise Refused.about("groups", "Only a round robin is played in groups.")

    @property
    def is_knockout(self) -> bool:
        return self.format in KNOCKOUTS

    @property
    def tiebreaks(self) -> tuple[Tiebreak, ...]:
        """Return the tiebreaks in order: those that were chosen, or else the format's usual ones."""
        if self.is_knockout:
            return ()
        if self.chosen_tiebreaks:
            return self.chosen_tiebreaks
        if self.table_size > 2:
            return Tiebreak.WINS, Tiebreak.OPPONENTS
        if self.format == Format.ROUND_ROBIN:
            return Tiebreak.HEAD_TO_HEAD, Tiebreak.BOUTS, Tiebreak.WINS
        return Tiebreak.OPPONENTS, Tiebreak.BOUTS, Tiebreak.OPPONENTS_BOUTS

    def rounds_for(self, field: int) -> int:
        return self.rounds or max(1, (field - 1).bit_length())

    def check_room(self, field: int) -> None:
        """Refuse a field that is too large for this format."""
        if field > MAX_FIELD:
            detail = f"An event holds at most {MAX_FIELD:,} entrants, and that makes {field:,}."
            raise Refused(detail, code="field_too_large")
        if self.format != Format.ROUND_ROBIN:
            return
        largest = -(-field // self.groups)
        if largest > MAX_GROUP:
            detail = f"A round-robin group holds at most {MAX_GROUP} entrants, and that makes {largest:,}."
            raise Refused(f"{detail} Use more groups, or Swiss.", code="field_too_large")
        if field * (largest - 1) // 2 > MAX_GROUP_MATCHES:
            detail = f"Groups of {largest} would make over {MAX_GROUP_MATCHES:,} matches."
            raise Refused(f"{detail} Use more groups, or Swiss.", code="field_too_large")

    def check_field(self, field: int) -> None:
        """Refuse a field that is too large or too small to start with."""
        self.check_room(field)
        if field < 2 * self.groups:
            what = "An event needs" if self.groups == 1 else f"{self.groups} groups need"
            detail = f"{what} at least {2 * self.groups} entrants, not {field}."
            raise Refused(detail, code="field_too_small")
