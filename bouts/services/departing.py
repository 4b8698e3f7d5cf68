"""Takes a player out of every bout, when their account is deleted or suspended."""

from contextlib import suppress

from accounts.models import User
from bouts.live import advancing
from bouts.matchmaking import queue
from bouts.models import Bout, Status
from bouts.services import lobby, play
from common.errors import Conflict


def leave_all_bouts(user: User) -> None:
    """Leave the queue and every waiting table, and concede every live bout. Call it in a transaction."""
    queue.forget(user)
    unfinished = Bout.objects.filter(
        pk__in=user.seats.values("bout"), status__in=[Status.WAITING, Status.LIVE]
    )
    for bout in list(unfinished.order_by("pk").select_for_update(no_key=True)):
        if bout.status == Status.WAITING:
            lobby.leave_table(user, bout.pk)
            continue
        # They may be out already, at a table where others play on.
        with suppress(Conflict):
            play.concede(user, bout.pk)
        # Now, so that the result stands: dropping out of an event would void a bout that was still live.
        advancing.advance(bout.pk)
