"""The page of a day's bout, with its table of results."""

from datetime import date, timedelta

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.models import User
from accounts.services.lookup import actor, viewer
from bouts.games.hosted import ADAPTERS, MAIN_GAME
from campaign.daily import days, results, tries
from campaign.models import Day
from common.web import rate_limits
from common.web.paging import page_of

RESULTS_A_PAGE = 50
_DAYS_IN_THE_STRIP = 7


@require_safe
@never_cache
def daily(request: HttpRequest, when: date | None = None) -> HttpResponse:
    day, user = days.day_of(when) if when else days.today(), viewer(request)
    own = results.own_try(day, user)
    context = {
        "day": day,
        "fighters": days.fighters_of(day),
        "terms": ADAPTERS[MAIN_GAME].describe_terms(day.terms),
        "habit": ADAPTERS[MAIN_GAME].game.bot_habits[day.bot],
        "own": own,
        "place": own and results.place_of(own),
        "turnout": results.turnout(day),
        "page": page_of(request, results.table_of(day), RESULTS_A_PAGE),
        "earlier": Day.objects.filter(date__lt=day.date).only("date").order_by("date").last(),
    }
    if user and not user.is_guest:
        context |= {"streak": results.streak_of(user), "week": _last_week(user)}
    return render(request, "campaign/daily.html", context)


@require_POST
@login_required
def try_daily(request: HttpRequest) -> HttpResponse:
    """Begin today's try. A press on a page that was open before the try began leads to that same bout."""
    user = actor(request)
    if begun := results.own_try(days.today(), user):
        return redirect("bouts:bout", begun.bout_id)
    rate_limits.spend(request, "bouts")
    return redirect(tries.start_try(user))


def _last_week(user: User) -> list[tuple[date, bool]]:
    """Return the last few days, each with whether it counts towards the user's streak."""
    week = [timezone.localdate() - timedelta(days=back) for back in reversed(range(_DAYS_IN_THE_STRIP))]
    fought = set(results.days_fought(user).filter(day__date__gte=week[0]))
    return [(day, day in fought) for day in week]
