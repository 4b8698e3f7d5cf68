"""Loads bouts, and decides who may see what of them. Pages and the API both read through here."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.db.models import Exists, OuterRef, Prefetch, Q, QuerySet
from django.utils.crypto import constant_time_compare
from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.services.standing import kept_apart_from
from bouts.live.remarks import Remark
from bouts.models import Bout, BoutEvent, Scorecard, Seat, Status
from bouts.rankings.stakes import Stakes, stakes_of, stakes_of_each
from bouts.services.secrecy import require_revealed, revealed
from common.db.plain_sql import Columns, from_json, row_lock, select
from common.errors import Conflict, Forbidden, NotFound
from games import transcript
from games.interface import Event, Json, Outcome

_BOUT_TO_CHANGE = Columns(Bout, without={"setup", "view", "remarks"})
_BOUT_TO_DRAW = Columns(Bout, without={"setup", "view"})
_SEAT_TO_DRAW = Columns(Seat, without={"view", "prompt", "lineup"})
_USER = Columns(User)
# One statement, so that the view, the seats and the count of events are all of the same moment.
_TABLE = f"""
    SELECT
        CASE WHEN bouts_seat.user_id = %s THEN bouts_seat.view END,
        CASE WHEN bouts_seat.user_id = %s THEN bouts_seat.prompt END,
        {_SEAT_TO_DRAW}, {_USER}, {_BOUT_TO_DRAW}
    FROM bouts_seat
    JOIN bouts_bout ON bouts_bout.id = bouts_seat.bout_id
    LEFT JOIN accounts_user ON accounts_user.id = bouts_seat.user_id
    WHERE bouts_seat.bout_id = %s ORDER BY bouts_seat.number
"""
_EVENTS = """
    SELECT kind, data, audience FROM bouts_boutevent
    WHERE bout_id = %s AND number > %s AND number <= %s ORDER BY number
"""


def locked_bout(bout_id: int) -> Bout:
    """Return a bout, locked until the transaction ends, or raise NotFound."""
    # A stronger lock would deadlock with the check of a rematch's reference to the bout.
    return _first_or_404(_BOUT_TO_CHANGE.where(f"id = %s {row_lock()}", bout_id), bout_id)


def bout_to_show(bout_id: int) -> Bout:
    """Return a bout with its seats and their users, or raise NotFound."""
    return _first_or_404(with_seats(Bout.objects.filter(pk=bout_id).defer("setup")), bout_id)


def _event(kind: str, data: Json, audience: list[int] | None) -> Event:
    return Event(kind, data, None if audience is None else tuple(audience))


def _first_or_404(bouts: Iterable[Bout], bout_id: int) -> Bout:
    for bout in bouts:
        return bout
    raise NotFound(_("There is no bout %(number)s.") % {"number": bout_id})


def with_seats(bouts: QuerySet[Bout]) -> QuerySet[Bout]:
    return bouts.prefetch_related(Prefetch("seats", Seat.objects.select_related("user")))


def listable_bouts(user: User | None) -> QuerySet[Bout]:
    """Return the bouts that lists may show this user, newest first.

    Anyone may watch a bout, but a private table or a secret bout is listed only for those who are at it, and
    a waiting one is not listed for somebody who is kept apart from one of its players.
    """
    waiting = Q(status=Status.WAITING, listed=True)
    if user:
        waiting &= ~Q(Exists(Seat.objects.filter(kept_apart_from(user, "user"), bout=OuterRef("pk"))))
    shown = (Q(status__in=[Status.LIVE, Status.FINISHED]) & revealed()) | waiting
    if user:
        shown |= Q(pk__in=user.seats.values("bout"))
    seats = Seat.objects.select_related("user").defer("view")
    return (
        Bout.objects.filter(shown)
        .defer("setup", "view", "remarks")
        .prefetch_related(Prefetch("seats", seats))
        .order_by("-id")
    )


def seat_of(bout: Bout, user: User | None) -> Seat | None:
    return next((seat for seat in bout.seats.all() if user and seat.user_id == user.pk), None)


def own_seat(bout: Bout, user: User) -> Seat:
    """Return the user's seat in a bout, or raise Forbidden."""
    return own_seat_among(bout.seats.all(), user)


def own_seat_among(seats: Iterable[Seat], user: User) -> Seat:
    for seat in seats:
        if seat.user_id == user.pk:
            return seat
    raise Forbidden(_("You are not in this bout."), code="not_seated")


def seat_on_offer(bout: Bout, user: User | None, invite: str) -> Seat | None:
    """Return the seat that this person could take: one reserved for them, or an open one."""
    if bout.status != Status.WAITING:
        return None
    if seat := seat_of(bout, user):
        return None if seat.is_taken else seat
    free = [seat for seat in bout.seats.all() if seat.is_open]
    if is_invited(bout, invite):
        # Seats that need the invite go first, which leaves the others to those who have no link.
        return max(free, key=lambda seat: seat.needs_invite, default=None)
    return next((seat for seat in free if bout.listed and not seat.needs_invite), None)


def is_invited(bout: Bout, invite: str) -> bool:
    return constant_time_compare(invite, bout.invite)


def corners_open_to(bout: Bout, user: User | None) -> list[Seat]:
    """Return the seats from whose side this user may replay a bout.

    A corner shows its hands, and so its deck. It opens when the bout is finished, and only if that deck is
    public or the user's own.
    """
    if bout.status != Status.FINISHED or bout.is_secret:
        return []
    own = seat_of(bout, user)
    return [seat for seat in bout.seats.all() if seat.lineup_public or seat == own]


def export(bout: Bout, user: User | None) -> dict[str, Any]:
    """Return the transcript of a finished bout that `verify_bout` checks, if this user may have it."""
    if bout.public_seed is None:
        raise Conflict(
            _("A bout can be exported once it is finished and its seed is public."), code="seed_secret"
        )
    if not Viewpoint.of(bout, user).may_export:
        raise Forbidden(_("An export shows every deck, and one is private, so only the players may have it."))
    assert bout.setup is not None
    assert bout.ranking is not None
    outcome = Outcome(bout.ranking, bout.ending, tuple(row.as_score() for row in bout.scorecards.all()))
    steps = (action.as_step() for action in bout.actions.all())
    events = (event.as_event() for event in bout.events.all())
    return transcript.write(bout.game, bout.seed, bout.setup, steps, events, outcome)


@dataclass(frozen=True)
class Viewpoint:
    """A bout as one seat may see it, or as a spectator may when `seat` is None.

    It uses Django's `cached_property`, since Python 3.11's has one lock for all instances and threads.
    """

    bout: Bout
    seat: Seat | None
    known_seats: list[Seat] | None = None
    known_stakes: Stakes | None = None

    @classmethod
    def of(cls, bout: Bout, user: User | None) -> "Viewpoint":
        """Return the viewpoint of this user's seat, or a spectator's if they have none."""
        return cls(bout, seat_of(bout, user))

    @classmethod
    def of_each(cls, bouts: Iterable[Bout], user: User | None) -> list["Viewpoint"]:
        """Return this user's viewpoint of each bout, with the stakes of all read at once."""
        tables = [(bout, list(bout.seats.all())) for bout in bouts]
        return [
            cls(bout, seat_of(bout, user), seats, stakes)
            for (bout, seats), stakes in zip(tables, stakes_of_each(tables), strict=True)
        ]

    @classmethod
    def at_table(cls, bout_id: int, user: User | None) -> "Viewpoint":
        """Load a bout and return this user's viewpoint in one query, which reads no other seat's view."""
        user_id = user.pk if user else 0
        rows = select(_TABLE, user_id, user_id, bout_id)
        user_at = 2 + len(_SEAT_TO_DRAW)
        bout = _first_or_404((_BOUT_TO_DRAW.load(row, user_at + len(_USER)) for row in rows), bout_id)
        seats, own = [], None
        for row in rows:
            seat = _SEAT_TO_DRAW.load(row, 2)
            seat.bout = bout
            if seat.user_id:
                seat.user = _USER.load(row, user_at)
            if seat.user_id == user_id:
                own, seat.view, seat.prompt = seat, from_json(row[0]), from_json(row[1])
            seats.append(seat)
        return cls(bout, own, seats)

    @classmethod
    def from_corner(cls, bout: Bout, user: User | None, number: int) -> "Viewpoint":
        """Return the viewpoint of one seat of a finished bout, if that is open to this user."""
        require_revealed(bout)
        for seat in corners_open_to(bout, user):
            if seat.number == number:
                return cls(bout, seat)
        raise Forbidden(_("A corner can be seen once the bout is over, if its deck is public or yours."))

    def require_access(self) -> None:
        """Raise Forbidden for a spectator of a secret bout. Whatever here reads the play calls this."""
        if self.seat is None:
            require_revealed(self.bout)

    @property
    def number(self) -> int | None:
        return self.seat.number if self.seat else None

    @property
    def view(self) -> Json | None:
        self.require_access()
        return self.seat.view if self.seat else self.bout.view

    @property
    def prompt(self) -> Json | None:
        return self.seat.prompt if self.seat else None

    @cached_property
    def seats(self) -> list[Seat]:
        return self.known_seats or list(self.bout.seats.all())

    @cached_property
    def names(self) -> list[str]:
        """What commentary calls each seat. Two bots of one kind are told apart by number."""
        names = [seat.name for seat in self.seats]
        return [f"{name} {number}" if names.count(name) > 1 else name for number, name in enumerate(names, 1)]

    @cached_property
    def memo(self) -> dict[str, Any]:
        """Where a game's screen keeps what it has looked up for this one drawing."""
        return {}

    @cached_property
    def stakes(self) -> Stakes:
        return self.known_stakes or stakes_of(self.bout, self.seats)

    @cached_property
    def remarks(self) -> list[Remark]:
        self.require_access()
        remarks = (Remark(**stored) for stored in self.bout.remarks)
        return [remark for remark in remarks if remark.visible_to(self.number)]

    @property
    def may_export(self) -> bool:
        everything_public = all(seat.lineup_public for seat in self.seats)
        return self.bout.public_seed is not None and (everything_public or self.seat is not None)

    @property
    def scorecards(self) -> list[Scorecard]:
        self.require_access()
        return list(self.bout.scorecards.all()) if self.bout.status == Status.FINISHED else []

    def events(self, after: int = 0) -> list[BoutEvent]:
        """Return the stored events that the viewer may see, after the one with this number."""
        self.require_access()
        # Capped at the count read with the bout, so that a page never shows events newer than its view.
        stored = self.bout.events.filter(number__gt=after, number__lte=self.bout.event_count)
        return [event for event in stored if event.as_event().visible_to(self.number)]

    def engine_events(self, after: int = 0) -> list[Event]:
        """Return the visible events as the engine's own objects, which is quicker than `events`."""
        return [event for _number, event in self.numbered_events(after)]

    def numbered_events(self, after: int = 0) -> list[tuple[int, Event]]:
        """Return the visible events as the engine's own objects, each with its number."""
        self.require_access()
        last = self.bout.event_count
        rows = select(_EVENTS, self.bout.pk, after, last) if after < last else []
        events = (_event(kind, from_json(data), from_json(audience)) for kind, data, audience in rows)
        return [each for each in enumerate(events, after + 1) if each[1].visible_to(self.number)]
