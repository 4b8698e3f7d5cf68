"""The settings that decide an event's format, and the limits on its size."""

from dataclasses import dataclass

from django.db.models import TextChoices
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from common.errors import Refused

MAX_FIELD = 4096
MAX_GROUP = 64
MAX_ROUNDS = 30
MAX_GROUP_MATCHES = 20_000
TOO_FEW = _("An event needs at least 2 entrants, not %(count)s.")
TOO_FEW_FOR_GROUPS = _("%(groups)s groups need at least %(fewest)s entrants, not %(count)s.")


class Format(TextChoices):
    SINGLE_ELIMINATION = "single_elimination", _("Single elimination")
    DOUBLE_ELIMINATION = "double_elimination", _("Double elimination")
    ROUND_ROBIN = "round_robin", _("Round robin")
    SWISS = "swiss", _("Swiss")


class Tiebreak(TextChoices):
    OPPONENTS = "opponents", _("Opponents’ match-win rate")
    BOUTS = "bouts", _("Bout-win rate")
    OPPONENTS_BOUTS = "opponents_bouts", _("Opponents’ bout-win rate")
    HEAD_TO_HEAD = "head_to_head", _("Head to head")
    WINS = "wins", _("Matches won")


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
                "cut", gettext("A top cut follows Swiss or a round robin, not an elimination bracket.")
            )
        if self.cut == 1:
            raise Refused.about("cut", gettext("A top cut needs at least 2 entrants."))
        if self.rounds and self.format != Format.SWISS:
            raise Refused.about("rounds", gettext("Only Swiss has a number of rounds to choose."))
        if self.rounds > MAX_ROUNDS:
            raise Refused.about(
                "rounds", gettext("Swiss has at most %(most)d rounds.") % {"most": MAX_ROUNDS}
            )
        if self.table_size > 2 and self.format != Format.SWISS:
            raise Refused.about(
                "table_size", gettext("Tables of more than two are seated round by round: choose Swiss.")
            )
        if self.groups > 1 and self.format != Format.ROUND_ROBIN:
            raise Refused.about("groups", gettext("Only a round robin is played in groups."))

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
        """Return how many Swiss rounds this many entrants play."""
        return self.rounds or max(1, (field - 1).bit_length())

    def check_room(self, field: int) -> None:
        """Refuse a field that is too large for this format."""
        if field > MAX_FIELD:
            detail = gettext("An event holds at most %(most)s entrants, and that makes %(count)s.")
            raise Refused(detail % {"most": f"{MAX_FIELD:,}", "count": f"{field:,}"}, code="field_too_large")
        if self.format != Format.ROUND_ROBIN:
            return
        largest = -(-field // self.groups)
        if largest > MAX_GROUP:
            detail = gettext(
                "A round-robin group holds at most %(most)d entrants, and that makes %(count)s. "
                "Use more groups, or Swiss."
            )
            raise Refused(detail % {"most": MAX_GROUP, "count": f"{largest:,}"}, code="field_too_large")
        if field * (largest - 1) // 2 > MAX_GROUP_MATCHES:
            detail = gettext(
                "Groups of %(size)d would make over %(most)s matches. Use more groups, or Swiss."
            )
            raise Refused(
                detail % {"size": largest, "most": f"{MAX_GROUP_MATCHES:,}"}, code="field_too_large"
            )

    def check_field(self, field: int) -> None:
        """Refuse a field that is too large or too small to start with."""
        self.check_room(field)
        if field < 2 * self.groups:
            detail = TOO_FEW if self.groups == 1 else TOO_FEW_FOR_GROUPS
            raise Refused(
                detail % {"groups": self.groups, "fewest": 2 * self.groups, "count": field},
                code="field_too_small",
            )
