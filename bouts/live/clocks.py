"""Sets each choice's deadline, and gives back the time for which the site was down.

`missed_clocks` has what happens when a deadline passes.
"""

from datetime import datetime, timedelta
from typing import Any

from django.db import OperationalError, transaction
from django.db.models import F, QuerySet
from django.db.models.functions import Least
from django.utils import timezone

from bouts.models import Bout, Pulse, Seat, Status
from common.db.time_limits import wait_briefly_for_locks
from games.interface import Prompt

LIVE_TABLE_WAITS = timedelta(minutes=30)
CORRESPONDENCE_TABLE_WAITS = timedelta(days=30)
_LIVE_RESPONSE = timedelta(seconds=10)
_CORRESPONDENCE_RESPONSE = timedelta(hours=4)
# The sweep records a pulse every second, so a longer silence than this means that nothing was running.
_DOWNTIME = timedelta(seconds=5)


def deadline_for(bout: Bout, prompt: Prompt, now: datetime) -> datetime:
    """Return when a prompt that is put now must be answered. A chance to respond has a shorter clock."""
    if prompt.hurried:
        return now + (_CORRESPONDENCE_RESPONSE if bout.by_correspondence else _LIVE_RESPONSE)
    return now + timedelta(seconds=bout.clock_seconds)


def table_closes_at(bout: Bout) -> datetime:
    """Return when a table closes if it is still waiting for players.

    A live table closes soon, so that nobody starts a bout against a host who has long gone.
    """
    return bout.created_at + (CORRESPONDENCE_TABLE_WAITS if bout.by_correspondence else LIVE_TABLE_WAITS)


def overdue(seats: list[Seat]) -> list[Seat]:
    """Return the seats whose deadline has passed.

    This goes by the last pulse and not the wall clock, because just after a restart the downtime has yet to
    be given back.
    """
    now = timezone.now()
    pulse = any(seat.deadline and seat.deadline <= now for seat in seats) and Pulse.objects.first()
    return [seat for seat in seats if pulse and seat.deadline and seat.deadline <= pulse.at]


def record_pulse(now: datetime) -> None:
    """Note that the site is running, first adding any downtime to every running clock."""
    if not Pulse.objects.filter(at__range=(now - _DOWNTIME, now)).update(at=now):
        _record_pulse_after_silence(now)


@transaction.atomic
def _record_pulse_after_silence(now: datetime) -> None:
    pulse, _ = Pulse.objects.select_for_update().get_or_create(pk=1, defaults={"at": now})
    silence = now - pulse.at
    if silence > _DOWNTIME:
        live = Bout.objects.filter(status=Status.LIVE)
        held = _lock_all_but_stuck(live)
        held_seats = _locked_by_others(Seat.objects.filter(bout__in=held))
        live.exclude(pk__in=held).update(version=F("version") + 1)
        for seconds in set(live.values_list("clock_seconds", flat=True)):
            # A clock that started during the silence gets back no more than it began with.
            fresh = now + timedelta(seconds=seconds)
            running = Seat.objects.filter(bout__clock_seconds=seconds, deadline__gt=pulse.at)
            running.exclude(pk__in=held_seats).update(deadline=Least(F("deadline") + silence, fresh))
    pulse.at = max(now, pulse.at)
    pulse.save()


def _lock_all_but_stuck(bouts: QuerySet[Bout]) -> set[int]:
    """Lock these bouts, and return the ids of any that somebody else will not let go of.

    Waiting long for one would be a silence itself, so every sweep would wait again and no clock would run.
    """
    wait_briefly_for_locks()
    try:
        with transaction.atomic():
            # Everything else locks bouts in order of id, and before their seats, so this cannot deadlock.
            list(bouts.select_for_update(no_key=True).order_by("pk").values_list("pk"))
    except OperationalError:
        return _locked_by_others(bouts)
    return set()


def _locked_by_others(rows: QuerySet[Any]) -> set[int]:
    """Lock the rows that are free, and return the ids of the rest."""
    ids = rows.values_list("pk", flat=True)
    return set(ids) - set(ids.select_for_update(no_key=True, skip_locked=True))
