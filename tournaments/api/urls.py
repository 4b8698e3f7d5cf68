"""The API's URLs for events, with one POST route for each action in `services.actions`."""

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.routers import SimpleRouter

from tournaments.api import tournaments
from tournaments.api.action_routes import action_routes
from tournaments.api.serializers import EntrantDetailSerializer, MatchDetailSerializer, TournamentSerializer
from tournaments.leagues import api as leagues
from tournaments.services import actions


def _event_after(request: Request, event_id: int, entry_id: int) -> Response:
    """Reply to an action on an entry with its event, since the action may have removed the entry."""
    return tournaments.event_reply(request, event_id)


@extend_schema(responses=EntrantDetailSerializer)
@api_view()
def entry(request: Request, id: int, entry_id: int) -> Response:
    """One entry, with its list if you may see that, and the working behind its standing."""
    return tournaments.entry_reply(request, id, entry_id)


@extend_schema(responses=MatchDetailSerializer)
@api_view()
def match(request: Request, id: int, match_id: int) -> Response:
    """One match."""
    return tournaments.match_reply(request, id, match_id)


_EVENT = "tournaments/<int:id>"
_ENTRY, _MATCH = f"{_EVENT}/entries/<int:entry_id>", f"{_EVENT}/matches/<int:match_id>"
router = SimpleRouter()
router.register("tournaments", tournaments.Tournaments)
urlpatterns = [
    *router.urls,
    *leagues.urlpatterns,
    path(f"{_ENTRY}/", entry),
    path(f"{_MATCH}/", match),
    *action_routes(_EVENT, actions.ON_EVENT, tournaments.event_reply, TournamentSerializer),
    *action_routes(_ENTRY, actions.ON_ENTRY, _event_after, TournamentSerializer),
    *action_routes(_MATCH, actions.ON_MATCH, tournaments.match_reply, MatchDetailSerializer),
]
