"""The API's URLs for events, with one POST route for each action in `services.actions`."""

from collections.abc import Callable, Iterator, Mapping

from django.urls import URLPattern, path
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.routers import SimpleRouter

from accounts.services.lookup import actor
from common.api.requests import read_body
from tournaments.api import request_serializers, tournaments
from tournaments.api.serializers import EntrantDetailSerializer, MatchDetailSerializer, TournamentSerializer
from tournaments.leagues import api as leagues
from tournaments.services import actions
from tournaments.services.actions import Action


def _route(prefix: str, name: str, action: Action, reply: Callable[..., Response], shape: type) -> URLPattern:
    @extend_schema(
        request=None if action.serializer is request_serializers.PlainSerializer else action.serializer,
        responses=shape,
        description=action.service.__doc__,
    )
    @api_view(["POST"])
    def view(request: Request, /, **ids: int) -> Response:
        action.service(actor(request), *ids.values(), **read_body(action.serializer, request))
        return reply(request, *ids.values())

    return path(f"tournaments/{prefix}/{name}/", view)


def _routes(
    prefix: str, table: Mapping[str, Action], reply: Callable[..., Response], shape: type
) -> Iterator[URLPattern]:
    return (_route(prefix, name, action, reply, shape) for name, action in table.items())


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


_ENTRY, _MATCH = "<int:id>/entries/<int:entry_id>", "<int:id>/matches/<int:match_id>"
router = SimpleRouter()
router.register("tournaments", tournaments.Tournaments)
urlpatterns = [
    *router.urls,
    *leagues.urlpatterns,
    path(f"tournaments/{_ENTRY}/", entry),
    path(f"tournaments/{_MATCH}/", match),
    *_routes("<int:id>", actions.ON_EVENT, tournaments.event_reply, TournamentSerializer),
    *_routes(_ENTRY, actions.ON_ENTRY, _event_after, TournamentSerializer),
    *_routes(_MATCH, actions.ON_MATCH, tournaments.match_reply, MatchDetailSerializer),
]
