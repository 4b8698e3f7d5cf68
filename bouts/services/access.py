"""Loads bouts, and decides who may see what of them. Pages and the API both read through here."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db.models import Case, Prefetch, Q, QuerySet, When
from django.utils.crypto import constant_time_compare

from accounts.models import User
from bouts.live.remarks import Remark
from bouts.models import Bout, BoutEvent, Scorecard, Seat, Status
from bouts.rankings.stakes import Stakes, stakes_of, stakes_of_each
from common.db.prepared import prepared
from common.errors import Conflict, Forbidden, NotFound
from games import transcript
from games.interface import Event, Json, Outcome


def locked_bout(bout_id: int) -> Bout:
    """Return a bout, locked until the transaction ends, or raise NotFound."""
    return _first_or_404(_locked(bout_id), bout_id)


@prepared
def _locked(bout_id: int) -> QuerySet[Bout]:
    # Without `no_key`, this would deadlock with the check of a rematch's reference to the bout.
    return Bout.objects.filter(pk=bout_id).select_for_update(no_key=True).defer("setup", "view", "remarks")


def bout_to_show(bout_id: int) -> Bout:
    """Return a bout with its seats and their users, or raise NotFound."""
    return _first_or_404(with_seats(Bout.objects.filter(pk=bout_id).defer("setup")), bout_id)


@prepared
def _seats_to_draw(bout_id: int, user_id: int) -> QuerySet[Any]:
    """Select a bout's seats with only this user's view and prompt, since views are slow to read."""
    own = {f"own_{name}": Case(When(user=user_id, then=name)) for name in ("view", "prompt")}
    seats = Seat.objects.filter(bout=bout_id).select_related("bout", "user")
    return seats.defer("view", "prompt", "lineup", "bout__setup", "bout__view").annotate(**own)


@prepared
def _event_rows(
    bout_id: int, after: int, last: int
) -> QuerySet[BoutEvent, tuple[str, Json, list[int] | None]]:
    rows = BoutEvent.objects.filter(bout=bout_id, number__gt=after, number__lte=last)
    return rows.values_list("kind", "data", "audience")


def _first_or_404(bouts: Iterable[Bout], bout_id: int) -> Bout:
    for bout in bouts:
        return bout
    raise NotFound(f"There is no bout {bout_id}.")


def with_seats(bouts: QuerySet[Bout]) -> QuerySet[Bout]:
    return bouts.prefetch_related(Prefetch("seats", Seat.objects.select_related("user")))


def listable_bouts(user: User | None) -> QuerySet[Bout]:
    """Return the bouts that lists may show this user, newest first.

    Anyone may watch a bout, but a private table is listed only for those who are at it.
    """
    shown = Q(status__in=[Status.LIVE, Status.FINISHED]) | Q(status=Status.WAITING, listed=True)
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
    raise Forbidden("You are not in this bout.", code="not_seated")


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
    if bout.status != Status.FINISHED:
        return []
    own = seat_of(bout, user)
    return [seat for seat in bout.seats.all() if seat.lineup_public or seat == own]


def export(bout: Bout, user: User | None) -> dict[str, Any]:
    """Return the transcript of a finished bout that `verify_bout` checks, if this user may have it."""
    if bout.public_seed is None:
        raise Conflict(
            "A bout can be exported once it is finished and its seed is public.", code="seed_secret"
        )
    if not Viewpoint.of(bout, user).may_export:
        raise Forbidden("An export shows every deck, and one is private, so only the players may have it.")
    assert bout.setup is not None
    assert bout.ranking is not None
    outcome = Outcome(bout.ranking, bout.ending, tuple(row.as_score() for row in bout.scorecards.all()))
    steps = (action.as_step() for action in bout.actions.all())
    events = (event.as_event() for event in bout.events.all())
    return transcript.write(bout.game, bout.seed, bout.setup, steps, events, outcome)


@dataclass(frozen=True)
class Viewpoint:
    """A bout as one seat may see it, or as a spectator may when `seat` is None."""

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
        """Load a bout and return this user's viewpoint in one query, since every poll needs it."""
        seats = _seats_to_draw(bout_id, user.pk if user else 0)
        bout = _first_or_404((seat.bout for seat in seats), bout_id)
        own = next((seat for seat in seats if user and seat.user_id == user.pk), None)
        if own:
            own.view, own.prompt = own.own_view, own.own_prompt
        return cls(bout, own, seats)

    @classmethod
    def from_corner(cls, bout: Bout, user: User | None, number: int) -> "Viewpoint":
        """Return the viewpoint of one seat of a finished bout, if that is open to this user."""
        for seat in corners_open_to(bout, user):
            if seat.number == number:
                return cls(bout, seat)
        raise Forbidden("A corner can be seen once the bout is over, if its deck is public or yours.")

    @property
    def number(self) -> int | None:
        return self.seat.number if self.seat else None

    @property
    def view(self) -> Json | None:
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
    def stakes(self) -> Stakes:
        return self.known_stakes or stakes_of(self.bout, self.seats)

    @cached_property
    def remarks(self) -> list[Remark]:
        remarks = (Remark(**stored) for stored in self.bout.remarks)
        return [remark for remark in remarks if remark.visible_to(self.number)]

    @property
    def may_export(self) -> bool:
        everything_public = all(seat.lineup_public for seat in self.seats)
        return self.bout.public_seed is not None and (everything_public or self.seat is not None)

    @property
    def scorecards(self) -> list[Scorecard]:
        return list(self.bout.scorecards.all()) if self.bout.status == Status.FINISHED else []

    def events(self, after: int = 0) -> list[BoutEvent]:
        """Return the stored events that the viewer may see, after the one with this number."""
        # Capped at the count read with the bout, so that a page never shows events newer than its view.
        stored = self.bout.events.filter(number__gt=after, number__lte=self.bout.event_count)
        return [event for event in stored if event.as_event().visible_to(self.number)]

    def engine_events(self, after: int = 0) -> list[Event]:
        """Return the visible events as the engine's own objects, which takes half the work of `events`."""
        return [event for _, event in self.numbered_events(after)]

    def numbered_events(self, after: int = 0) -> list[tuple[int, Event]]:
        """Return the visible events as the engine's own objects, each with its number."""
        last = self.bout.event_count
        rows = _event_rows(self.bout.pk, after, last) if after < last else []
        events = (Event(kind, data, None if seats is None else tuple(seats)) for kind, data, seats in rows)
        return [each for each in enumerate(events, after + 1) if each[1].visible_to(self.number)]
