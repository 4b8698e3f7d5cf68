"""The worker's side of an online event: counting the bouts that have ended, and starting the next."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from bouts.models import Bout, Seat
from bouts.services import event_bouts
from common.db.snapshot import snapshot
from common.errors import Refused
from games.dice import Dice
from tournaments import notifications
from tournaments.models import BoutState, Entry, MatchBout, Mode, Phase, StoredMatch, Tournament
from tournaments.reports import problems
from tournaments.services.access import event_to_show, lock_event
from tournaments.services.counting import BoutCount, count_ended, ended_bouts

# Starting bouts holds the lock, which on SQLite holds up every other writer.
BOUTS_A_TRANSACTION = 4
BOUTS_A_TASK = 16
# However large the event, it puts only so many bouts with no person in them ahead of other background work.
MOST_UNATTENDED = 16
# Those are counted together when the last has ended, or when the first has waited this long.
_LONGEST_UNCOUNTED = timedelta(seconds=3)


def matches_owed_a_bout() -> QuerySet[StoredMatch]:
    has_one = Exists(MatchBout.objects.filter(match=OuterRef("pk"), state=BoutState.OPEN))
    online = StoredMatch.objects.filter(tournament__mode=Mode.ONLINE, tournament__status=Phase.RUNNING)
    return online.filter(~has_one, ready=True)


def advance(event_id: int) -> bool:
    """Count the event's ended bouts and start those that are due. Return whether more may be waiting."""
    if _can_wait_for_bots(event_id):
        return False
    if ended_bouts().filter(tournament=event_id).exists():
        _count(event_id)
    started, due = 0, _matches_to_start(event_id)
    while due and started < BOUTS_A_TASK:
        batch, due = due[:BOUTS_A_TRANSACTION], due[BOUTS_A_TRANSACTION:]
        started += _start_batch(event_id, batch)
    return bool(due)


def _unattended_bouts(event_id: int) -> QuerySet[MatchBout]:
    """Return the event's bouts that have no person in them, and are live or yet to be counted."""
    has_person = Exists(Seat.objects.filter(bout=OuterRef("bout"), bot=""))
    return MatchBout.objects.filter(~has_person, tournament=event_id, state=BoutState.OPEN)


def _can_wait_for_bots(event_id: int) -> bool:
    """Return whether the only news is that some bots' bouts have just ended, and others are about to."""
    unattended = dict(_unattended_bouts(event_id).values_list("pk", "bout__ended_at"))
    ends = [at for at in unattended.values() if at]
    if not 0 < len(ends) < len(unattended) or timezone.now() - min(ends) > _LONGEST_UNCOUNTED:
        return False
    return not ended_bouts().filter(tournament=event_id).exclude(pk__in=unattended).exists()


def _count(event_id: int) -> None:
    """Count the ended bouts. In a large event that takes seconds, which pass before the lock is taken."""
    with snapshot():
        count = BoutCount(event_to_show(event_id))
    count.look_ahead()
    with transaction.atomic():
        event = lock_event(event_id)
        if event.version == count.event.version:
            count.store()
        else:
            count_ended(event)


def _matches_to_start(event_id: int) -> list[int]:
    """Return the matches that are owed a bout: all that have a person, and then a few that have none."""
    owed = dict(matches_owed_a_bout().filter(tournament=event_id).order_by("id").values_list("pk", "sides"))
    if not owed:
        return []
    people = set(Entry.objects.filter(tournament=event_id, bot="").values_list("pk", flat=True))
    attended = [pk for pk, sides in owed.items() if not people.isdisjoint(sides)]
    unattended = [pk for pk, sides in owed.items() if people.isdisjoint(sides)]
    return attended + unattended[: max(0, MOST_UNATTENDED - _unattended_bouts(event_id).count())]


@transaction.atomic
def _start_batch(event_id: int, match_ids: list[int]) -> int:
    """Start a bout in each of these matches that is still owed one, and return how many started."""
    event = lock_event(event_id)
    rows = matches_owed_a_bout().filter(pk__in=match_ids).order_by("id")
    started = sum(_try_to_start(event, row) for row in rows)
    if started:
        event.save_change()
    return started


def _try_to_start(event: Tournament, row: StoredMatch) -> bool:
    """Start the match's next bout and return True, or else tell the organisers why it cannot start."""
    try:
        _start(event, row)
    except Refused as error:
        problem = problems.NO_BOUT % {"reason": error.detail}
        if problem != event.problem:
            event.save_change(problem=problem)
            notifications.tell_organisers(notifications.HELD_UP, event)
        return False
    return True


@transaction.atomic
def _start(event: Tournament, row: StoredMatch) -> None:
    by_id = event.entries.select_related("user").in_bulk(row.sides)
    entries = [by_id[id] for id in row.sides if not by_id[id].is_absent]
    fought = row.bouts.filter(state=BoutState.COUNTED).count()
    if fought % 2:
        entries.reverse()
    bout = Bout(
        game=event.game,
        rules_version=event.rules_version,
        terms=event.adapter.final_terms(event.terms) if row.is_final else event.terms,
        clock_seconds=event.clock_seconds,
        rated=event.rated,
        event_path=event.get_absolute_url(),
        sealed=not event.lists_open,
    )
    event_bouts.start(
        bout, [Seat(user=each.user, bot=each.bot, lineup=_lineup(event, each)) for each in entries]
    )
    MatchBout.objects.create(tournament=event, match=row, bout=bout, seated=[each.pk for each in entries])
    match = notifications.about_match(row, row.pk)
    notifications.tell(notifications.BOUT_BEGUN, event, entries, **match, bout=bout.pk, number=fought + 1)


def _lineup(event: Tournament, entry: Entry) -> object:
    """Return the entry's line-up. A bot, or somebody who entered none, gets the default and keeps it."""
    if entry.lineup is None:
        dice = Dice(event.salt, "lineup", entry.pk)
        entry.lineup = event.adapter.event_lineup(entry.user, {}, event.terms, dice).data
        entry.save(update_fields=["lineup"])
    return entry.lineup
