"""Finding a league and its members, and who may change them."""

from collections.abc import Iterable

from django.db.models import Q, QuerySet
from django.utils.translation import gettext, gettext_lazy

from accounts.models import User
from common.errors import Forbidden
from tournaments.models import League, LeagueMember, Tournament
from tournaments.services.access import find_row

_NO_LEAGUE = gettext_lazy("There is no league %(id)d.")
_NO_MEMBER = gettext_lazy("There is no member %(id)d on this league’s roster.")


def league_to_show(league_id: int) -> League:
    return find_row(League.objects.all(), league_id, _NO_LEAGUE)


def leagues_to_list(user: User | None) -> QuerySet[League]:
    """Return the leagues, newest first, without any that a moderator has hidden unless the user is in it."""
    return League.objects.filter(Q(hidden=False) | involving(user) if user else Q(hidden=False))


def involving(user: User) -> Q:
    """Return a filter for the leagues that have the user on their roster or as an organiser."""
    return Q(pk__in=user.league_places.values("league")) | Q(pk__in=user.leagues_run.values("pk"))


def organises(league: League, user: User | None) -> bool:
    return user is not None and league.organisers.filter(pk=user.pk).exists()


def require_organiser(league: League, user: User | None) -> None:
    if not organises(league, user):
        raise Forbidden(gettext("Only this league’s organisers can do that."), code="not_organiser")


def lock_league(league_id: int) -> League:
    return find_row(League.objects.select_for_update(no_key=True), league_id, _NO_LEAGUE)


def lock_to_organise(user: User, league_id: int, other_events: Iterable[int] = ()) -> League:
    """Lock the league's events and these others, and then the league, which the user must organise."""
    # Entering an event locks it and then its league, so the other order could deadlock.
    events = Tournament.objects.filter(Q(league=league_id) | Q(pk__in=other_events))
    list(events.order_by("pk").select_for_update().values_list("pk"))
    league = lock_league(league_id)
    require_organiser(league, user)
    return league


def member_in(league: League, member_id: int) -> LeagueMember:
    return find_row(league.members.select_related("user"), member_id, _NO_MEMBER)
