"""The API's views and URLs for leagues, with one POST route for each action in `leagues.actions`."""

from typing import Any, cast

import django_filters
from django.db.models import QuerySet
from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.routers import SimpleRouter
from rest_framework.serializers import Serializer

from accounts.services.lookup import actor, viewer
from common.api.fields import ID
from common.api.requests import known_body, read_body, read_query
from common.web import rate_limits
from games.text import fold
from tournaments.api.action_routes import action_routes
from tournaments.api.serializers import TournamentSerializer
from tournaments.api.tournaments import event_reply
from tournaments.leagues import access, actions, managing, nights, serializers, wording
from tournaments.leagues.request_serializers import LeagueChange, NewFinal, NewLeague, NewNight
from tournaments.leagues.season import Season
from tournaments.leagues.serializers import LeagueMemberSerializer, LeagueRowSerializer, LeagueSerializer
from tournaments.models import League


def _league_reply(league_id: int, status: int = 200) -> Response:
    return Response(LeagueSerializer(access.league_to_show(league_id)).data, status=status)


class LeagueFilter(django_filters.FilterSet):  # type: ignore[misc]
    search = django_filters.CharFilter("name", "icontains", label="Part of its name.")
    mine = django_filters.BooleanFilter(
        method="by_caller", label="Whether the caller is on its roster, or organises it."
    )

    def by_caller(self, leagues: QuerySet[League], name: str, wanted: bool) -> QuerySet[League]:
        if wanted:
            return leagues.filter(access.involving(actor(self.request)))
        return leagues.exclude(access.involving(user)) if (user := viewer(self.request)) else leagues


class Leagues(mixins.ListModelMixin, viewsets.GenericViewSet[League]):
    """Leagues, newest first."""

    queryset = League.objects.all()
    serializer_class = serializers.LeagueSummarySerializer
    filterset_class = LeagueFilter
    lookup_value_regex = ID

    def get_queryset(self) -> QuerySet[League]:
        return access.leagues_to_list(viewer(self.request))

    def _paged(self, serializer: type[Serializer[Any]], rows: list[Any], **context: bool) -> Response:
        page = self.paginate_queryset(cast(QuerySet[Any], rows))
        return self.get_paginated_response(serializer(page, many=True, context=context).data)

    @extend_schema(request=NewLeague, responses={201: LeagueSerializer})
    def create(self, request: Request) -> Response:
        """Start a league."""
        rate_limits.spend(request, "leagues")
        return _league_reply(managing.create(actor(request), known_body(NewLeague, request)).pk, 201)

    @extend_schema(responses=LeagueSerializer)
    def retrieve(self, request: Request, pk: str) -> Response:
        """One league, with its nights."""
        return _league_reply(int(pk))

    @extend_schema(request=LeagueChange, responses=LeagueSerializer)
    def partial_update(self, request: Request, pk: str) -> Response:
        """Change settings. New points apply to every night, past ones too."""
        rate_limits.spend(request, "leagues")
        managing.change(actor(request), int(pk), known_body(LeagueChange, request))
        return _league_reply(int(pk))

    def destroy(self, request: Request, pk: str) -> Response:
        """Delete a league and its roster, as its owner. Its events stay, each on its own."""
        rate_limits.spend(request, "leagues")
        managing.delete(actor(request), int(pk))
        return Response(status=204)

    @extend_schema(request=NewNight, responses={201: TournamentSerializer})
    @action(["post"], detail=True)
    def nights(self, request: Request, pk: str) -> Response:
        """Make an event of yours a night of the league, or with none, copy the last night for next week."""
        rate_limits.spend(request, "leagues")
        night = nights.add_night(actor(request), int(pk), **read_body(NewNight, request))
        return event_reply(request, night.pk, 201)

    @extend_schema(request=NewFinal, responses={201: TournamentSerializer})
    @action(["post"], detail=True)
    def final(self, request: Request, pk: str) -> Response:
        """Announce the final, on the last night's terms. Its seeds follow the table until it starts."""
        rate_limits.spend(request, "leagues")
        final = nights.seed_final(actor(request), int(pk), **read_body(NewFinal, request))
        return event_reply(request, final.pk, 201)

    @extend_schema(
        parameters=[serializers.LeagueTableQuery], responses=LeagueRowSerializer(many=True), filters=False
    )
    @action(detail=True)
    def table(self, request: Request, pk: str) -> Response:
        """The table, best first, with what each night scored and why."""
        season = Season(access.league_to_show(int(pk)))
        asked = read_query(serializers.LeagueTableQuery, request)
        rows = [
            each
            for each in season.rows
            if fold(asked["search"]) in fold(each.member.name)
            and asked.get("member") in (None, each.member.pk)
        ]
        return self._paged(LeagueRowSerializer, rows)

    @extend_schema(
        parameters=[serializers.LeagueRosterQuery], responses=LeagueMemberSerializer(many=True), filters=False
    )
    @action(detail=True)
    def roster(self, request: Request, pk: str) -> Response:
        """Everybody who has entered one of its events, in the order in which they first did."""
        league = access.league_to_show(int(pk))
        name = fold(read_query(serializers.LeagueRosterQuery, request)["search"])
        found = [member for member in league.members.select_related("user") if name in fold(member.name)]
        return self._paged(LeagueMemberSerializer, found, organises=access.organises(league, viewer(request)))

    @extend_schema(responses={(200, "text/csv"): OpenApiTypes.STR})
    @action(detail=True, url_path="export/table")
    def export_table(self, request: Request, pk: str) -> HttpResponse:
        """The table, as CSV."""
        rate_limits.spend(request, "exports")
        return wording.table_file(access.league_to_show(int(pk)))


def _league_after(request: Request, league_id: int, member_id: int | None = None) -> Response:
    """Reply to an action on a league or on one of its members with the league."""
    return _league_reply(league_id)


_LEAGUE = "leagues/<int:id>"
_MEMBER = f"{_LEAGUE}/roster/<int:member_id>"

router = SimpleRouter()
router.register("leagues", Leagues)
urlpatterns = [
    *router.urls,
    *action_routes(_LEAGUE, actions.ON_LEAGUE, _league_after, LeagueSerializer, limit="leagues"),
    *action_routes(_MEMBER, actions.ON_MEMBER, _league_after, LeagueSerializer, limit="leagues"),
]
