"""Swiss rounds and the top cut: pairing, reviewing, publishing and taking back."""

from collections.abc import Sequence
from dataclasses import replace

from django.db import transaction

from accounts.models import User
from common import audit
from common.errors import Conflict, Refused
from tournaments.access import require_drawn, to_organise
from tournaments.formats.event import Step, next_round
from tournaments.models import EntryStatus, Tournament
from tournaments.services.draw import Draw

_WHY_NOT = {
    Step.PLAY: "Some matches still need a result.",
    Step.PAIR: "There are Swiss rounds still to play. To end the Swiss here, lower the number of rounds.",
    Step.CUT: "Every round has been played. Make the cut, or add a round.",
    Step.DONE: "The event is over.",
}


@transaction.atomic
def pair(user: User, event_id: int, allow_rematches: bool = False) -> None:
    """Pair the next Swiss round as a draft, which only organisers see. Any earlier draft is replaced."""
    event = _at(Step.PAIR, user, event_id)
    draw = Draw(event)
    tables = next_round(event.plan, draw.facts, draw.picture(), allow_rematches=allow_rematches)
    event.save_change(draft=tables, problem="")
    audit.record(user, "event.paired", event, round=event.round + 1)


@transaction.atomic
def set_pairings(user: User, event_id: int, tables: Sequence[Sequence[int]]) -> None:
    """Replace the draft with your own. An entry alone at a table has a bye."""
    event = _at(Step.PAIR, user, event_id)
    present = event.entries.filter(status=EntryStatus.ENTERED).values_list("pk", flat=True)
    if sorted(id for table in tables for id in table) != sorted(present):
        raise Refused("Seat everybody who is still in the event, and each once.", code="bad_pairings")
    largest = event.hosting.game.seats[-1] if event.table_size > 2 else 2
    if not all(1 <= len(table) <= largest for table in tables):
        raise Refused(f"A table seats from 1, for a bye, to {largest}.", code="bad_pairings")
    event.save_change(draft=sorted(tables, key=lambda table: len(table) == 1), problem="")
    audit.record(user, "event.pairings_edited", event, round=event.round + 1)


@transaction.atomic
def swap(user: User, event_id: int, first: int, second: int) -> None:
    """Have two entries change seats in the draft."""
    draft = _draft(_at(Step.PAIR, user, event_id))
    if not {first, second} <= {id for table in draft for id in table}:
        raise Refused("Both must be in the draft.", code="bad_pairings")
    other = {first: second, second: first}
    set_pairings(user, event_id, [[other.get(id, id) for id in table] for table in draft])


@transaction.atomic
def publish(user: User, event_id: int) -> None:
    """Make the draft the next round, and tell its players."""
    event = _at(Step.PAIR, user, event_id)
    draw = Draw(event)
    draw.add_round(event.round + 1, _draft(event))
    draw.settle(user, "event.published", round=event.round + 1)


@transaction.atomic
def make_cut(user: User, event_id: int) -> None:
    """Seed the knockout from the standings, leaving out whoever has dropped."""
    draw = Draw(_at(Step.CUT, user, event_id))
    draw.make_cut()
    draw.settle(user, "event.cut")


@transaction.atomic
def take_back(user: User, event_id: int, confirm: str = "") -> None:
    """Undo the cut, or else the last Swiss round. From then on the event waits for you between rounds."""
    event = to_organise(user, event_id)
    require_drawn(event)
    if event.cut_without is None and not event.round:
        raise Conflict("There is no Swiss round or cut to take back.", code="wrong_step")
    event.save_change(automatic=False, draft=None)
    draw = Draw(event)
    if event.cut_without is not None:
        draw.facts = replace(draw.facts, cut_without=None)
        draw.settle(user, "event.cut_taken_back", confirm)
    else:
        earlier = {key: match for key, match in draw.stored.items() if match.round < event.round}
        draw.facts = replace(draw.facts, matches=earlier)
        draw.settle(user, "event.round_taken_back", confirm, round=event.round)


def _at(step: Step, user: User, event_id: int) -> Tournament:
    event = to_organise(user, event_id)
    require_drawn(event)
    if event.step != step:
        raise Conflict(_WHY_NOT[Step(event.step)], code="wrong_step")
    return event


def _draft(event: Tournament) -> list[list[int]]:
    if event.draft is None:
        raise Conflict("Pair the round first.", code="no_draft")
    return list(event.draft)
