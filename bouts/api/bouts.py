from typing import Any

import django_filters
from django.db.models import QuerySet
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.lookup import actor, viewer
from bouts import access, listings, lobby, play
from bouts.access import Sight, bout_to_show
from bouts.api.serializers import (
    BoutEventSerializer,
    BoutSerializer,
    BoutSummarySerializer,
    ChoiceSerializer,
    EventQuery,
    InviteSerializer,
)
from bouts.hosting.hosted import HOSTINGS
from bouts.models import Bout, Status
from bouts.requests import TableForm, read_table_request
from common.api import refuse_unknown_fields, validated

# For the schema alone: a request is read by the common form and then by those of its game.
_ENTRIES = [hosting.entry_form for hosting in HOSTINGS.values()]
_TERMS = [hosting.terms_form for hosting in HOSTINGS.values()]
NewBout = type("NewBout", (TableForm, *_TERMS, *_ENTRIES), {})
TakeSeat = type("TakeSeat", (InviteSerializer, *_ENTRIES), {})


class BoutFilter(django_filters.FilterSet):  # type: ignore[misc]
    game = django_filters.ChoiceFilter(choices=[(key, key) for key in HOSTINGS])
    status = django_filters.ChoiceFilter(choices=Status.choices)
    player = django_filters.CharFilter("seats__user__username", "iexact", label="An account's name.")
    mine = django_filters.BooleanFilter(method="only_mine", label="Those that the caller is in.")
    to_move = django_filters.BooleanFilter(method="only_mine", label="Those waiting for the caller.")

    def only_mine(self, bouts: QuerySet[Bout], name: str, wanted: bool) -> QuerySet[Bout]:
        if not wanted:
            return bouts
        user = actor(self.request)
        return (
            bouts.filter(listings.waiting_on(user)) if name == "to_move" else bouts.filter(seats__user=user)
        )


class Bouts(viewsets.GenericViewSet[Bout]):
    queryset = Bout.objects.none()
    serializer_class: type[serializers.Serializer[Any]] = BoutSerializer
    filterset_class = BoutFilter
    lookup_value_regex = "[0-9]{1,18}"

    def _show(self, pk: int | str, status: int = 200) -> Response:
        sight = Sight.of(bout_to_show(int(pk)), viewer(self.request))
        return Response(BoutSerializer(sight).data, status=status)

    @extend_schema(responses=BoutSummarySerializer(many=True))
    def list(self, request: Request) -> Response:
        """Bouts, newest first. `?status=waiting` is the lobby."""
        user = viewer(request)
        page = self.paginate_queryset(self.filter_queryset(access.listable(user))) or []
        return self.get_paginated_response(
            [BoutSummarySerializer(Sight.of(bout, user)).data for bout in page]
        )

    @extend_schema(request=NewBout, responses={201: BoutSerializer})
    def create(self, request: Request) -> Response:
        """Open a table. It begins at once if every other seat is a bot's."""
        refuse_unknown_fields(NewBout, request.data)
        return self._show(lobby.open_table(actor(request), read_table_request(request.data)).pk, 201)

    @extend_schema(
        parameters=[
            OpenApiParameter("version", int, description="Answer 204 if the bout is still at this version.")
        ],
        responses={200: BoutSerializer, 204: None},
    )
    def retrieve(self, request: Request, pk: str) -> Response:
        if access.is_current(int(pk), request.query_params.get("version", "")):
            return Response(status=204)
        return self._show(pk)

    @extend_schema(request=TakeSeat)
    @action(["post"], detail=True)
    def join(self, request: Request, pk: str) -> Response:
        """Accept a challenge, or take an open seat."""
        refuse_unknown_fields(TakeSeat, request.data)
        invite = validated(InviteSerializer, request.data)["invite"]
        return self._show(lobby.take_seat(actor(request), int(pk), request.data, invite=invite).pk)

    @extend_schema(request=None)
    @action(["post"], detail=True)
    def leave(self, request: Request, pk: str) -> Response:
        """Before the start: close your table, decline a challenge, or give up a seat."""
        return self._show(lobby.leave_table(actor(request), int(pk)).pk)

    @extend_schema(request=ChoiceSerializer, responses={202: BoutSerializer})
    @action(["post"], detail=True)
    def actions(self, request: Request, pk: str) -> Response:
        """Answer your prompt. An exact repeat succeeds, a stale prompt is 409 and an illegal action 400."""
        choice = validated(ChoiceSerializer, request.data)
        play.choose(actor(request), int(pk), choice["prompt"], choice["action"])
        return self._show(pk, 202)

    @extend_schema(request=None, responses={202: BoutSerializer})
    @action(["post"], detail=True)
    def concede(self, request: Request, pk: str) -> Response:
        """Give up, at any time. In the trading game this is the towel."""
        play.concede(actor(request), int(pk))
        return self._show(pk, 202)

    @extend_schema(request=None)
    @action(["post"], detail=True)
    def rematch(self, request: Request, pk: str) -> Response:
        """Offer a rematch, or accept the one on offer. The reply is the new bout."""
        return self._show(lobby.rematch(actor(request), int(pk)).pk)

    @extend_schema(parameters=[EventQuery], responses=BoutEventSerializer(many=True), filters=False)
    @action(detail=True)
    def events(self, request: Request, pk: str) -> Response:
        """The events that the caller may see, in order."""
        query = validated(EventQuery, request.query_params)
        bout, user = bout_to_show(int(pk)), viewer(request)
        sight = Sight.from_corner(bout, user, query["corner"]) if "corner" in query else Sight.of(bout, user)
        page = self.paginate_queryset(sight.events(query["after"]))
        return self.get_paginated_response(
            BoutEventSerializer(page, many=True, context={"sight": sight}).data
        )

    @extend_schema(responses={200: dict})
    @action(detail=True)
    def export(self, request: Request, pk: str) -> Response:
        """The file that `verify_bout` checks. Only the players get it, unless every deck is public."""
        return Response(access.export(bout_to_show(int(pk)), viewer(request)))
