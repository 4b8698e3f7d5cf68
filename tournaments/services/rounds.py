"""An organiser's steps between Swiss rounds: drafting, editing and publishing one, and making the cut.

The pairings themselves are chosen in `tournaments.formats.swiss_pairing`.
"""

from collections.abc import Sequence

from django.db import transaction
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from common import audit
from common.errors import Conflict, Refused
from tournaments.formats.event import Step, next_round
from tournaments.models import Tournament
from tournaments.services import reseating
from tournaments.services.access import lock_to_organise, require_started
from tournaments.services.stored_matches import Draw

_WHY_NOT = {
    Step.PLAY: _("Some matches still need a result."),
    Step.PAIR: _("There are Swiss rounds still to play. To end the Swiss here, lower the number of rounds."),
    Step.CUT: _("Every round has been played. Make the cut, or add a round."),
    Step.DONE: _("The event is over."),
}


@transaction.atomic
def pair(user: User, event_id: int, allow_rematches: bool = False) -> None:
    """Pair the next Swiss round as a draft, which only organisers see. Any earlier draft is replaced."""
    event = _lock_at_step(Step.PAIR, user, event_id)
    draw = Draw(event)
    tables = next_round(event.plan, draw.facts, draw.state(), allow_rematches=allow_rematches)
    event.save_change(draft=tables, problem="")
    audit.record(user, "event.paired", event, round=event.round + 1)


@transaction.atomic
def set_pairings(user: User, event_id: int, tables: Sequence[Sequence[int]], confirm: str = "") -> None:
    """Replace the draft with your own, or the unplayed tables of the round in play.

    An entry alone at a table has a bye.
    """
    if _is_playing_a_round(event := lock_to_organise(user, event_id)):
        reseating.reseat(user, event, tables, confirm)
        return
    _require_step(Step.PAIR, event)
    present = reseating.present_in(event)
    if sorted(id for table in tables for id in table) != sorted(present):
        raise Refused(
            gettext("Seat everybody who is still in the event, and each once."), code="bad_pairings"
        )
    largest = reseating.largest_table(event)
    if not all(1 <= len(table) <= largest for table in tables):
        raise Refused(
            gettext("A table seats from 1, for a bye, to %(most)d.") % {"most": largest}, code="bad_pairings"
        )
    event.save_change(draft=sorted(tables, key=lambda table: len(table) == 1), problem="")
    audit.record(user, "event.pairings_edited", event, round=event.round + 1)


@transaction.atomic
def swap(user: User, event_id: int, first: int, second: int, confirm: str = "") -> None:
    """Have two entries change seats in the draft, or in the round in play if neither has a result."""
    if _is_playing_a_round(event := lock_to_organise(user, event_id)):
        reseating.swap(user, event, first, second, confirm)
        return
    _require_step(Step.PAIR, event)
    draft = _draft(event)
    if not {first, second} <= {id for table in draft for id in table}:
        raise Refused(gettext("Both must be in the draft."), code="bad_pairings")
    other = {first: second, second: first}
    set_pairings(user, event_id, [[other.get(id, id) for id in table] for table in draft])


@transaction.atomic
def publish(user: User, event_id: int) -> None:
    """Make the draft the next round, and tell its players."""
    event = _lock_at_step(Step.PAIR, user, event_id)
    draw = Draw(event)
    draw.add_round(event.round + 1, _draft(event))
    draw.settle(user, "event.published", round=event.round + 1)


@transaction.atomic
def make_cut(user: User, event_id: int) -> None:
    """Seed the knockout from the standings, leaving out whoever has dropped."""
    draw = Draw(_lock_at_step(Step.CUT, user, event_id))
    draw.make_cut()
    draw.settle(user, "event.cut")


def _is_playing_a_round(event: Tournament) -> bool:
    return event.step == Step.PLAY and reseating.has_open_round(event)


def _lock_at_step(step: Step, user: User, event_id: int) -> Tournament:
    event = lock_to_organise(user, event_id)
    _require_step(step, event)
    return event


def _require_step(step: Step, event: Tournament) -> None:
    require_started(event)
    if event.step != step:
        raise Conflict(str(_WHY_NOT[Step(event.step)]), code="wrong_step")


def _draft(event: Tournament) -> list[list[int]]:
    if event.draft is None:
        raise Conflict(gettext("Pair the round first."), code="no_draft")
    return list(event.draft)
