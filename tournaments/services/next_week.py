"""Working out the settings of the same event a week later."""

import re
from datetime import datetime, timedelta
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext

from common.errors import Conflict
from common.names import tidy_name
from tournaments.api.request_serializers import Settings
from tournaments.models import Tournament
from tournaments.reports import event_log

NAME_LENGTH = 100
_WEEK = timedelta(weeks=1)
# A year, a date and a time are not counted on.
_COUNTER = re.compile(r"(?<=[ #])[0-9]{1,3}$")


def settings_for_next_week(event: Tournament, number: int | None = None) -> dict[str, Any]:
    """Return what `events.create` needs to repeat the event. `number` is for a name that ends in none."""
    if event.hidden:
        raise Conflict(gettext("A moderator has hidden this event, so it cannot be copied."), code="hidden")
    started = event_log.log_of(event).filter(action="event.started").first()
    # A number of rounds that the start worked out would be too few or too many for another field.
    is_usual = started is not None and event.rounds == started.data.get("usual_rounds")
    return {
        **{name: getattr(event, name) for name in Settings.Meta.fields},
        **event.choices,
        "name": next_name(tidy_name(event.name) or gettext("New event"), number),
        "starts_at": event.starts_at and same_time_next_week(event.starts_at, timezone.now()),
        "rounds": None if is_usual else event.rounds,
    }


def next_name(name: str, number: int | None = None) -> str:
    """Return the name with the number at its end raised by one, or else with `number` added."""
    if counter := _COUNTER.search(name):
        stem, end = name[: counter.start()], f"{int(counter[0]) + 1:0{len(counter[0])}}"
    else:
        stem, end = name, f" {number}" if number else ""
    return stem[: NAME_LENGTH - len(end)] + end


def same_time_next_week(start: datetime, now: datetime) -> datetime | None:
    """Return the first later week's time by the site's clock that is still to come, if there is one."""
    weeks = max(0, (now - start) // _WEEK) + 1
    try:
        return timezone.localtime(start) + weeks * _WEEK
    except OverflowError:
        return None
