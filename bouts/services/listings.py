"""The lists of bouts that the lobby, the front page and a player's page show."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.models import User
from bouts.models import Bout, Seat, Status
from bouts.models.table import CORRESPONDENCE_SECONDS
from bouts.services.access import listable_bouts


def of_player(player: User, viewer: User | None) -> QuerySet[Bout]:
    return listable_bouts(viewer).filter(pk__in=player.seats.values("bout"))


def waiting_on(user: User) -> Q:
    """Return a filter for bouts in which the user owes a choice, and challenges that they must answer."""
    owing = user.seats.filter(Q(deadline__isnull=False) | Q(lineup__isnull=True, bout__status=Status.WAITING))
    return Q(pk__in=owing.values("bout"))


def your_move(user: User) -> QuerySet[Bout]:
    return listable_bouts(user).filter(waiting_on(user)).order_by("due_at")


def their_move(user: User) -> QuerySet[Bout]:
    return of_player(user, user).filter(status__in=[Status.WAITING, Status.LIVE]).exclude(waiting_on(user))


def open_tables(user: User | None) -> QuerySet[Bout]:
    free = Seat.objects.filter(bout=OuterRef("pk"), user=None, bot="", needs_invite=False)
    tables = listable_bouts(user).filter(Exists(free), status=Status.WAITING)
    return tables.exclude(pk__in=user.seats.values("bout")) if user else tables


def under_way() -> QuerySet[Bout]:
    """Return the live bouts that are worth watching.

    Those against bots on a day's clock are left out, since somebody has walked away from most of them.
    """
    practice = Seat.objects.filter(bout=OuterRef("pk"), bout__clock_seconds=CORRESPONDENCE_SECONDS).exclude(
        bot=""
    )
    return listable_bouts(None).filter(~Exists(practice), status=Status.LIVE)


def recent_results() -> QuerySet[Bout]:
    return listable_bouts(None).filter(status=Status.FINISHED).order_by("-ended_at")
