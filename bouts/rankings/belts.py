"""Awards, defends and vacates the belts. Each division has one, fought for in rated title bouts."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property

from django.db import transaction
from django.db.models import Exists, F, Min, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.news.outbox import announce, was_announced
from bouts import notifications
from bouts.games.hosted import ADAPTERS
from bouts.models import Action, Bout, Cancellation, Reign, Seat, Status, Unrated
from bouts.presenters import winner
from bouts.rankings.ratings import leaderboard
from common import audit
from games.replay import StepKind

DAYS_TO_ANSWER = 30
_FINAL_WARNING = timedelta(days=7)


@dataclass(frozen=True)
class Belt:
    game: str
    division: str
    name: str
    reign: Reign | None

    @cached_property
    def answer_due(self) -> datetime | None:
        return answer_due(self.reign) if self.reign else None


def _current_reigns() -> QuerySet[Reign]:
    return Reign.objects.filter(ended_at=None)


def belt_name(game: str, division: str) -> str:
    return _("%(division)s belt") % {"division": ADAPTERS[game].divisions[division]}


def all_belts(game: str) -> list[Belt]:
    reigns = {reign.division: reign for reign in _current_reigns().filter(game=game).select_related("holder")}
    return [Belt(game, key, belt_name(game, key), reigns.get(key)) for key in ADAPTERS[game].divisions]


def at_stake(bout: Bout, seats: list[Seat]) -> bool:
    """Return whether this is a title bout whose belt is vacant, or held by one of its players."""
    others_belt = _current_reigns().filter(game=bout.game, division=bout.belt)
    return (
        bool(bout.belt)
        and not others_belt.exclude(holder__in=[s.user_id for s in seats if s.user_id]).exists()
    )


def settle(bout: Bout, seats: list[Seat]) -> None:
    """Give the belt to the winner of a finished title bout, or count the champion's defence."""
    assert bout.ended_at is not None
    reign = _current_reigns().select_for_update().filter(game=bout.game, division=bout.belt).first()
    if not at_stake(bout, seats):
        return
    won = winner(seats)
    challenger = won.user if won and (reign is None or won.user_id != reign.holder_id) else None
    if reign and challenger:
        reign.ended_at = bout.ended_at
        reign.save()
    elif reign:
        # The champion keeps the belt on a draw.
        reign.defences += 1
        others = [seat.user_id for seat in seats if seat.user_id != reign.holder_id]
        # Only a ranked opponent clears all challenges, or a second account could concede to clear them.
        if leaderboard(bout.game).filter(user__in=others).exists():
            reign.defended_at = bout.ended_at
        reign.save()
    if challenger:
        # Of two bouts that claim a vacant belt at once, one fails on the constraint and is tried again.
        new_reign = Reign.objects.create(
            game=bout.game,
            division=bout.belt,
            holder=challenger,
            won_in=bout,
            began_at=bout.ended_at,
            defended_at=bout.ended_at,
        )
        announce(notifications.BELT_WON, new_reign, [challenger.pk])


def answer_due(reign: Reign) -> datetime | None:
    """Return when the belt will be vacated, if a challenge is unanswered and was not taken back."""
    title_bouts = Bout.objects.filter(game=reign.game, belt=reign.division)
    since_fought = title_bouts.filter(
        seats__user=reign.holder_id, ended_at__gte=OuterRef("created_at")
    ).filter(seats__user=OuterRef("host"), status=Status.FINISHED, unrated_because="")
    challenger_fell_short = Action.objects.filter(
        bout=OuterRef("pk"), bout__seats__number=F("seat"), bout__seats__user=OuterRef("host")
    ).exclude(kind=StepKind.CHOICE)
    # Sitting down is no answer if it is the champion's doing that the bout cannot count.
    dodged = ~Exists(challenger_fell_short) & (
        Q(unrated_because__in=[Unrated.LEFT_EARLY, Unrated.GUEST]) | Q(cancellation=Cancellation.CALLED_OFF)
    )
    unanswered = (
        title_bouts.filter(Q(seats__lineup__isnull=True) | dodged, seats__user=reign.holder_id)
        .filter(~Exists(since_fought), created_at__gt=reign.defended_at)
        .exclude(cancellation=Cancellation.WITHDRAWN)
        .exclude(host=reign.holder_id)
    )
    first: datetime | None = unanswered.aggregate(first=Min("created_at"))["first"]
    return first + timedelta(days=DAYS_TO_ANSWER) if first else None


@transaction.atomic
def vacate_abandoned(now: datetime) -> None:
    """Vacate the belts whose holders are deleted, marked as bots, or suspended too long to answer."""
    gone = Q(holder__is_active=False) | Q(holder__suspended_at__lte=now - timedelta(days=DAYS_TO_ANSWER))
    for reign in _current_reigns().filter(gone | Q(holder__is_bot=True)).select_for_update(of=["self"]):
        _vacate(reign, now)


def _vacate(reign: Reign, now: datetime) -> None:
    reign.ended_at, reign.vacated = now, True
    reign.save()
    audit.record(None, "belt.vacated", reign)


@transaction.atomic
def vacate_undefended(now: datetime) -> None:
    """Warn each champion who has a challenge to answer, and vacate the belt once it is overdue."""
    vacate_abandoned(now)
    for reign in _current_reigns().select_for_update():
        if (due := answer_due(reign)) is None:
            continue
        defending = Bout.objects.filter(
            game=reign.game, belt=reign.division, status=Status.LIVE, seats__user=reign.holder_id
        ).filter(unrated_because="")
        if now < due:
            is_late = due - now <= _FINAL_WARNING
            warning = notifications.BELT_LAST_WEEK if is_late else notifications.BELT_CHALLENGED
            day = timezone.localdate(due).isoformat()
            if not was_announced(warning, reign, due=day):
                announce(warning, reign, [reign.holder_id], due=day)
        elif not defending.exists():
            _vacate(reign, now)
            announce(notifications.BELT_VACATED, reign, [reign.holder_id], days=DAYS_TO_ANSWER)
