"""Starts a player's one try at the daily bout, and scores it when it ends."""

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.services.lookup import lock_account
from bouts.games.adapter import Lineup
from bouts.games.hosted import MAIN_GAME
from bouts.models import Bout, Status
from bouts.services.lobby import start_against_bot
from campaign.daily.days import today
from campaign.models import Day, Outcome, Try
from campaign.progress import is_won
from common.errors import Conflict, Forbidden

_GIVING_UP = ("tko_towel", "forfeit")


def require_kept_account(user: User) -> None:
    if user.is_guest:
        text = _("The daily bout is one try a person, so it is not open to guests. Keep this account first.")
        raise Forbidden(text, code="guest")


@transaction.atomic
def start_try(user: User) -> Bout:
    """Begin the user's try at today's bout, or raise Conflict if they have had it."""
    require_kept_account(user)
    lock_account(user)
    day = _stored(today())
    # If the site's time zone is changed, a day can end before its date does.
    if day.is_over:
        raise Conflict(_("Today's bout has closed. There is another tomorrow."), code="day_over")
    if day.tries.filter(user=user).exists():
        raise Conflict(_("You have had today's try. There is another bout tomorrow."), code="already_tried")
    bout = Bout(
        game=MAIN_GAME,
        host=user,
        terms=day.terms,
        seed=day.seed,
        secret_until=day.ends_at,
        rules_version=day.rules_version,
    )
    own, bots = map(Lineup, day.lineups)
    day.tries.create(user=user, bout=start_against_bot(bout, own, day.bot, bots))
    return bout


def _stored(day: Day) -> Day:
    """Return the stored day. Of two first players at once, the second gets the first's seed."""
    if day.pk:
        return day
    Day.objects.bulk_create([day], ignore_conflicts=True)
    return Day.objects.get(date=day.date)


def score_of(bout: Bout) -> tuple[Outcome, int]:
    """Return the outcome and the margin of a try's bout that has ended.

    One that ended after its day has no result, because by then its seed was public.
    """
    assert bout.ended_at
    assert bout.secret_until
    if bout.status != Status.FINISHED or bout.ended_at >= bout.secret_until:
        return Outcome.NO_RESULT, 0
    assert bout.view
    own, bots = (max(0, seat["condition"]) for seat in bout.view["seats"])
    if is_won(bout):
        return Outcome.WON_ON_POINTS if bout.ending.endswith("decision") else Outcome.WON_INSIDE, own - bots
    if bout.ending in _GIVING_UP:
        return Outcome.GAVE_UP, 0
    return Outcome.DREW if bout.ending.endswith("draw") else Outcome.LOST, own - bots


def score_ended_tries(bout_id: int | None = None) -> None:
    """Score the tries whose bouts have ended, or only this bout's. Doing so again changes nothing."""
    unscored = Try.objects.filter(outcome=None, bout__ended_at__isnull=False)
    for one in (unscored.filter(bout=bout_id) if bout_id else unscored).select_related("bout"):
        outcome, margin = score_of(one.bout)
        Try.objects.filter(pk=one.pk).update(outcome=outcome, margin=margin)
