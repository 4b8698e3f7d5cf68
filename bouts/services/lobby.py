"""Brings people to a table: opening one, taking or leaving a seat, and the rematch."""

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.services.standing import require_may_meet
from bouts import notifications
from bouts.games.adapter import GameAdapter, Lineup, LineupWarning
from bouts.games.hosted import ADAPTERS
from bouts.live import clocks
from bouts.models import Bout, Cancellation, Seat, Status
from bouts.models.table import CORRESPONDENCE_SECONDS, LOBBY
from bouts.services.access import locked_bout, own_seat, own_seat_among, seat_of, seat_on_offer
from bouts.services.ending import cancel, refresh_rematch_offer
from bouts.services.play import begin
from bouts.services.table_requests import TableRequest
from common.api.requests import validated
from common.errors import Conflict, Forbidden, Refused
from common.push.publishing import announce
from games.dice import Dice

MAX_WAITING_TABLES = 20


class UnconfirmedWarning(Exception):
    """Raised when a line-up is legal, but its player should see a warning before going on."""

    def __init__(self, caution: LineupWarning) -> None:
        super().__init__(caution.message)
        self.caution = caution


@transaction.atomic
def open_table(host: User, request: TableRequest, *, warn: bool = False) -> Bout:
    """Open a table and seat the host. The bout starts at once if only bots are wanted.

    With `warn`, a line-up that suits the terms badly raises UnconfirmedWarning.
    """
    if len({host, *request.opponents}) <= len(request.opponents):
        raise Refused(_("You cannot challenge yourself, or the same person twice."), code="same_player")
    adapter = request.adapter
    bout = Bout(
        game=adapter.game.key,
        host=host,
        clock_seconds=request.clock_seconds,
        rated=request.rated,
        listed=request.listed,
    )
    dice = Dice(bout.seed, "table")
    bout.terms = adapter.terms(host, request.choices, request.entry, dice)
    lineup = adapter.lineup(host, request.entry, bout.terms, dice)
    if warn:
        _warn(adapter, bout, lineup)
    seats = [
        _with_lineup(Seat(user=host), lineup),
        *(Seat(user=opponent) for opponent in request.opponents),
        *(Seat(needs_invite=True) for _seat in range(request.link_seats)),
        *(Seat() for _seat in range(request.open_seats)),
        *(_with_lineup(Seat(bot=bot), adapter.bot_lineup(bout.terms, dice, lineup)) for bot in request.bots),
    ]
    return _save_table(bout, seats)


def start_against_bot(bout: Bout, lineup: Lineup, bot: str, bots_lineup: Lineup) -> Bout:
    """Begin an unsaved bout between its host and one bot, inside the caller's transaction.

    It is for a higher app that chooses the terms and line-ups itself. An `occasion` among the terms says what
    the bout is part of, and rules out a rematch.
    """
    bout.clock_seconds = CORRESPONDENCE_SECONDS
    seats = [_with_lineup(Seat(user=bout.host), lineup), _with_lineup(Seat(bot=bot), bots_lineup)]
    return _save_table(bout, seats)


@transaction.atomic
def take_seat(user: User, bout_id: int, data: object, *, invite: str = "", warn: bool = False) -> Bout:
    """Seat a player. One who accepts a rematch and chooses nothing brings what they brought last time."""
    bout = locked_bout(bout_id)
    if bout.seats.filter(user=user, lineup__isnull=False).exists():
        return bout
    _require_waiting(bout)
    seat = seat_on_offer(bout, user, invite)
    if seat is None:
        raise Forbidden(
            _("There is no seat for you at this table. It may need an invitation."), code="no_seat"
        )
    adapter = ADAPTERS[bout.game]
    entry = validated(adapter.entry_form, data)
    if bout.rematch_of and not entry and (before := seat_of(bout.rematch_of, user)):
        lineup = _lineup_of(before)
    else:
        lineup = adapter.lineup(user, entry, bout.terms, Dice(bout.seed, "table", seat.number))
        if warn:
            _warn(adapter, bout, lineup)
    _seat_player(bout, seat, user, lineup)
    return bout


@transaction.atomic
def leave_table(user: User, bout_id: int) -> Bout:
    """Leave a table before its bout starts.

    The host closes it, a challenged player declines it, and anyone else frees their seat.
    """
    bout = locked_bout(bout_id)
    seat = own_seat(bout, user)
    _require_waiting(bout)
    if user.pk == bout.host_id:
        cancel(bout, Cancellation.WITHDRAWN)
    elif not seat.is_taken:
        cancel(bout, Cancellation.DECLINED)
    else:
        seat.user = seat.lineup = None
        seat.save()
        bout.save_change()
    return bout


@transaction.atomic
def rematch(user: User, bout_id: int) -> Bout:
    """Offer the same bout again with the seats moved round, or accept the offer that stands."""
    last = locked_bout(bout_id)
    last_seats = list(last.seats.select_related("user").defer("view", "prompt"))
    last_seat = own_seat_among(last_seats, user)
    if last.status != Status.FINISHED:
        raise Conflict(_("A rematch can follow only a finished bout."), code="not_finished")
    if last.event_path:
        raise Conflict(_("This bout is part of an event, which arranges its own."), code="event_bout")
    if last.secret_until or "occasion" in last.terms:
        raise Conflict(_("This bout was arranged for you, so it has no rematch."), code="arranged_bout")
    if offered := last.rematches.select_for_update(no_key=True).exclude(status=Status.CANCELLED).first():
        if seat := seat_on_offer(offered, user, invite=""):
            _seat_player(offered, seat, user, _lineup_of(last_seat))
        return offered
    if any(seat.user and not seat.user.is_active for seat in last_seats):
        raise Conflict(
            _("A player has deleted their account, so there is no rematch."), code="deleted_account"
        )
    seats = []
    for before in last_seats[1:] + last_seats[:1]:
        seat = Seat(user=before.user, bot=before.bot)
        seats.append(_with_lineup(seat, _lineup_of(before)) if before.bot or before == last_seat else seat)
    kept = {name: getattr(last, name) for name in ("game", "terms", "clock_seconds", "rated")}
    last.save_change()
    return _save_table(Bout(host=user, rematch_of=last, **kept), seats)


def _save_table(bout: Bout, seats: list[Seat]) -> Bout:
    assert bout.host is not None
    require_may_meet(bout.host, [seat.user for seat in seats if seat.user and seat.user != bout.host])
    is_full = all(seat.is_taken for seat in seats)
    if (
        not is_full
        and Bout.objects.filter(host=bout.host, status=Status.WAITING).count() >= MAX_WAITING_TABLES
    ):
        raise Conflict(
            _("You have %(most)s tables waiting already. Close one first.") % {"most": MAX_WAITING_TABLES},
            code="too_many_tables",
        )
    # A guest's or a bot's challenge cannot count for a belt, so the champion must not have to answer it.
    if bout.rated and not bout.host.is_guest and not bout.host.is_bot:
        bout.belt = ADAPTERS[bout.game].division(bout.terms)
    bout.due_at = clocks.table_closes_at(bout)
    bout.save()
    for number, seat in enumerate(seats):
        seat.bout, seat.number = bout, number
    Seat.objects.bulk_create(seats)
    if is_full:
        begin(bout, seats)
    else:
        announce("lobby", LOBBY)
        notifications.challenged(bout, seats)
    return bout


def _seat_player(bout: Bout, seat: Seat, user: User, lineup: Lineup) -> None:
    seat.user = user
    _with_lineup(seat, lineup).save()
    seats = list(bout.seats.select_related("user"))
    require_may_meet(user, [other.user for other in seats if other.user and other.user != user])
    if all(seat.is_taken for seat in seats):
        begin(bout, seats)
        notifications.begun(bout, seats, by=user)
    else:
        bout.save_change()
    refresh_rematch_offer(bout)


def _with_lineup(seat: Seat, lineup: Lineup) -> Seat:
    seat.lineup, seat.lineup_public = lineup.data, lineup.public
    return seat


def _lineup_of(seat: Seat) -> Lineup:
    assert seat.lineup is not None
    return Lineup(seat.lineup, seat.lineup_public)


def _warn(adapter: GameAdapter, bout: Bout, lineup: Lineup) -> None:
    if caution := adapter.caution(bout.terms, lineup.data):
        raise UnconfirmedWarning(caution)


def _require_waiting(bout: Bout) -> None:
    if bout.status == Status.CANCELLED:
        raise Conflict(str(Cancellation(bout.cancellation).label), code="not_waiting")
    if bout.status != Status.WAITING:
        raise Conflict(_("This bout has already begun."), code="not_waiting")
