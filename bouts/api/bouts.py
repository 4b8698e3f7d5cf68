"""The API's routes for finding, opening, joining and playing bouts."""

from typing import Any

import django_filters
from django.db.models import Q, QuerySet
from django.http import HttpResponseBase
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.services.lookup import actor, find_user, viewer
from accounts.streams.rights import right_of
from bouts.api.serializers import (
    BoutEventSerializer,
    BoutSerializer,
    BoutSummarySerializer,
    ChoiceSerializer,
    EventQuery,
    InviteSerializer,
    VoidSerializer,
)
from bouts.api.stream import ApiBoutFeed, BoutMessageSerializer, BoutStreamQuery
from bouts.games.hosted import ADAPTERS
from bouts.models import Bout, Status
from bouts.services import access, calling_off, listings, lobby, play, voiding
from bouts.services.access import Viewpoint, bout_to_show
from bouts.services.table_requests import TableForm, read_table_request
from common.api.fields import ID
from common.api.requests import known_body, read_body, read_query, validated
from common.push.feeds import Position
from common.push.responses import api_stream, resumed_version
from common.push.schema import stream_schema
from common.web import rate_limits

# These only describe a request's fields. It is read by `TableForm`, and then by the forms of its game.
_ENTRIES = [adapter.entry_form for adapter in ADAPTERS.values()]
_TERMS = [adapter.terms_form for adapter in ADAPTERS.values()]
NewBout = type("NewBout", (TableForm, *_TERMS, *_ENTRIES), {})
TakeSeat = type("TakeSeat", (InviteSerializer, *_ENTRIES), {})


def bout_reply(request: Request, pk: int | str, status: int = 200) -> Response:
    """Answer a request with a bout, as its caller may see it."""
    viewpoint = Viewpoint.of(bout_to_show(int(pk)), viewer(request))
    return Response(BoutSerializer(viewpoint).data, status=status)


class BoutFilter(django_filters.FilterSet):  # type: ignore[misc]
    game = django_filters.ChoiceFilter(choices=[(key, key) for key in ADAPTERS])
    status = django_filters.ChoiceFilter(choices=Status.choices)
    player = django_filters.CharFilter(method="by_player", label="A username.")
    mine = django_filters.BooleanFilter(method="by_caller", label="Whether the caller is in it.")
    to_move = django_filters.BooleanFilter(method="by_caller", label="Whether it waits for the caller.")
    failing = django_filters.BooleanFilter(method="by_failures", label="Whether its task keeps failing.")

    def by_player(self, bouts: QuerySet[Bout], name: str, username: str) -> QuerySet[Bout]:
        user = find_user(username)
        return bouts.filter(seats__user=user) if user else bouts.none()

    def by_caller(self, bouts: QuerySet[Bout], name: str, wanted: bool) -> QuerySet[Bout]:
        user = actor(self.request) if wanted else viewer(self.request)
        if user is None:
            return bouts
        theirs = listings.waiting_on(user) if name == "to_move" else Q(pk__in=user.seats.values("bout"))
        return bouts.filter(theirs if wanted else ~theirs)

    def by_failures(self, bouts: QuerySet[Bout], name: str, wanted: bool) -> QuerySet[Bout]:
        return bouts.exclude(failures=0) if wanted else bouts.filter(failures=0)


class Bouts(viewsets.GenericViewSet[Bout]):
    queryset = Bout.objects.none()
    serializer_class: type[serializers.Serializer[Any]] = BoutSerializer
    filterset_class = BoutFilter
    lookup_value_regex = ID
    also_answers = (409,)

    @extend_schema(responses=BoutSummarySerializer(many=True))
    def list(self, request: Request) -> Response:
        """Bouts, newest first. `?status=waiting` is the lobby."""
        user = viewer(request)
        page = self.paginate_queryset(self.filter_queryset(access.listable_bouts(user))) or []
        return self.get_paginated_response(
            [BoutSummarySerializer(viewpoint).data for viewpoint in Viewpoint.of_each(page, user)]
        )

    @extend_schema(request=NewBout, responses={201: BoutSerializer})
    def create(self, request: Request) -> Response:
        """Open a table. It begins at once if every other seat is a bot's."""
        rate_limits.spend(request, "bouts")
        table = read_table_request(known_body(NewBout, request))
        return bout_reply(request, lobby.open_table(actor(request), table).pk, 201)

    @extend_schema(
        parameters=[
            OpenApiParameter("version", int, description="Answer 204 if the bout is still at this version.")
        ],
        responses={200: BoutSerializer, 204: None},
    )
    def retrieve(self, request: Request, pk: str) -> Response:
        """One bout, as the caller may see it, with any decision that they owe."""
        if Bout.is_current(int(pk), request.query_params.get("version", "")):
            return Response(status=204)
        return bout_reply(request, pk)

    @stream_schema(BoutMessageSerializer, BoutStreamQuery, ends=True)
    @action(detail=True)
    def stream(self, request: Request, pk: str) -> HttpResponseBase:
        """The bout at each change, with its new events, as server-sent events.

        A message's id is the bout's version. The stream ends once the bout is finished or cancelled.
        """
        position = Position(resumed_version(request), read_query(BoutStreamQuery, request).get("after"))
        return api_stream(request, ApiBoutFeed.seen_by(viewer(request), int(pk)), position, right_of(request))

    @extend_schema(request=TakeSeat)
    @action(["post"], detail=True)
    def join(self, request: Request, pk: str) -> Response:
        """Accept a challenge, or take an open seat. In a rematch, your last deck or art is the default."""
        body = known_body(TakeSeat, request)
        invite = validated(InviteSerializer, body)["invite"]
        return bout_reply(request, lobby.take_seat(actor(request), int(pk), body, invite=invite).pk)

    @extend_schema(request=None)
    @action(["post"], detail=True)
    def leave(self, request: Request, pk: str) -> Response:
        """Before the start: close your table, decline a challenge, or give up a seat."""
        return bout_reply(request, lobby.leave_table(actor(request), int(pk)).pk)

    @extend_schema(request=ChoiceSerializer, responses={202: BoutSerializer})
    @action(["post"], detail=True)
    def actions(self, request: Request, pk: str) -> Response:
        """Answer your prompt. An exact repeat succeeds, a stale prompt is 409 and an illegal action 400."""
        choice = read_body(ChoiceSerializer, request)
        play.choose(actor(request), int(pk), choice["prompt"], choice["action"])
        return bout_reply(request, pk, 202)

    @extend_schema(request=None, responses={202: BoutSerializer})
    @action(["post"], detail=True)
    def concede(self, request: Request, pk: str) -> Response:
        """Give up, at any time. In the trading game this is the towel."""
        play.concede(actor(request), int(pk))
        return bout_reply(request, pk, 202)

    @extend_schema(request=None)
    @action(["post"], detail=True, url_path="call-off")
    def call_off(self, request: Request, pk: str) -> Response:
        """Cancel a live bout whose opponent has never moved. `may_call_off` says when you can."""
        calling_off.call_off(actor(request), int(pk))
        return bout_reply(request, pk)

    @extend_schema(request=VoidSerializer)
    @action(["post"], detail=True)
    def void(self, request: Request, pk: str) -> Response:
        """For administrators: end a stuck bout with no result. In an event, another starts in its place."""
        voiding.require_administrator(actor(request))
        voiding.void_stuck_bout(actor(request), int(pk), read_body(VoidSerializer, request)["reason"])
        return bout_reply(request, pk)

    @extend_schema(request=None)
    @action(["post"], detail=True)
    def rematch(self, request: Request, pk: str) -> Response:
        """Offer a rematch, or accept the one on offer. The reply is the new bout."""
        rate_limits.spend(request, "bouts")
        return bout_reply(request, lobby.rematch(actor(request), int(pk)).pk)

    @extend_schema(parameters=[EventQuery], responses=BoutEventSerializer(many=True), filters=False)
    @action(detail=True)
    def events(self, request: Request, pk: str) -> Response:
        """The events that the caller may see, in order."""
        query = read_query(EventQuery, request)
        bout, user = bout_to_show(int(pk)), viewer(request)
        viewpoint = (
            Viewpoint.from_corner(bout, user, query["corner"])
            if "corner" in query
            else Viewpoint.of(bout, user)
        )
        page = self.paginate_queryset(viewpoint.events(query["after"]))
        return self.get_paginated_response(
            BoutEventSerializer(page, many=True, context={"viewpoint": viewpoint}).data
        )

    @extend_schema(responses={200: dict})
    @action(detail=True)
    def export(self, request: Request, pk: str) -> Response:
        """The file that `verify_bout` checks. Only the players get it, unless every deck is public."""
        rate_limits.spend(request, "exports")
        return Response(access.export(bout_to_show(int(pk)), viewer(request)))
