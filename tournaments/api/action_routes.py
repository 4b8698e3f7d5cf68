"""Making the API's POST routes from a table of actions, for events and leagues alike."""

from collections.abc import Callable, Mapping

from django.urls import URLPattern, path
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.services.lookup import actor
from common.api.requests import read_body
from common.web import rate_limits
from tournaments.api.request_serializers import PlainSerializer
from tournaments.services.actions import Action


def action_routes(
    prefix: str,
    table: Mapping[str, Action],
    reply: Callable[..., Response],
    shape: type,
    limit: rate_limits.Work | None = None,
) -> list[URLPattern]:
    """Return a route under `prefix` for each action, which counts against the rate `limit` if one is named.

    `reply` is called with the request and the ids in the URL, and `shape` is the serializer that it uses.
    """

    def route(name: str, action: Action) -> URLPattern:
        @extend_schema(
            request=None if action.serializer is PlainSerializer else action.serializer,
            responses=shape,
            description=action.service.__doc__,
        )
        @api_view(["POST"])
        def view(request: Request, /, **ids: int) -> Response:
            if limit:
                rate_limits.spend(request, limit)
            action.service(actor(request), *ids.values(), **read_body(action.serializer, request))
            return reply(request, *ids.values())

        return path(f"{prefix}/{name}/", view)

    return [route(name, action) for name, action in table.items()]
