"""The API's views for listing, creating and reading events. `urls` adds a route for each action."""

from collections.abc import Sequence
from typing import Any, cast

import django_filters
from django.db.models import QuerySet
from django.http import HttpResponse, HttpResponseBase
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import mixins, viewsets
from rest_framework.decorators import action
from rest_framework.parsers import MultiPartParser
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer

from accounts.services.lookup import actor, viewer
from accounts.streams.rights import right_of
from bouts.games.hosted import ADAPTERS
from common.api.fields import ID, IdFilter
from common.api.json_only import JsonParser
from common.api.requests import known_body, read_body, read_query
from common.front.limits import takes_files
from common.push.feeds import Position
from common.push.responses import api_stream, resumed_version
from common.push.schema import stream_schema
from common.web import rate_limits
from games.text import fold
from tournaments import presenters
from tournaments.api import request_serializers, serializers
from tournaments.api.serializers import EntrantDetailSerializer, MatchDetailSerializer, TournamentSerializer
from tournaments.api.stream import ApiEventFeed
from tournaments.formats.match import NOBODY
from tournaments.leagues import nights
from tournaments.models import Tournament
from tournaments.reports import event_log, exports
from tournaments.services import access, entries, events, guest_list, guests

# These classes gather every game's fields, for the schema and to refuse unknown fields. The values
# themselves are checked by the common serializer and then by that of the event's game.
_TERMS = [adapter.event_form for adapter in ADAPTERS.values()]
_TERM_FIELDS = {name: field for form in _TERMS for name, field in form._declared_fields.items()}
JoinTournament = type(
    "JoinTournament", tuple(dict.fromkeys(each.entry_form for each in ADAPTERS.values())), {}
)


def _with_terms(name: str, form: type[request_serializers.Settings]) -> type:
    """Return the settings serializer with every game's own settings added to it."""
    meta = type("Meta", (form.Meta,), {"fields": [*form.Meta.fields, *_TERM_FIELDS]})
    return type(name, (form,), {**_TERM_FIELDS, "Meta": meta})


NewTournament = _with_terms("NewTournament", request_serializers.Settings)
TournamentChange = _with_terms("TournamentChange", request_serializers.ChangedSettings)


def context_for(request: Request, event: Tournament) -> dict[str, Any]:
    """Return the context that an event's serializers need to decide what the caller may see."""
    return {"event": event, "viewer": viewer(request), "organises": access.organises(event, viewer(request))}


def event_reply(request: Request, event_id: int, status: int = 200) -> Response:
    event = access.event_to_show(event_id)
    return Response(TournamentSerializer(event, context=context_for(request, event)).data, status=status)


def entry_reply(request: Request, event_id: int, entry_id: int) -> Response:
    event = access.event_to_show(event_id)
    entry = access.entry_in(event, entry_id)
    return Response(EntrantDetailSerializer(entry, context=context_for(request, event)).data)


def match_reply(request: Request, event_id: int, match_id: int) -> Response:
    event = access.event_without_standings(event_id)
    [match] = presenters.shown_matches(event, [access.match_in(event, match_id)])
    return Response(MatchDetailSerializer(match, context=context_for(request, event)).data)


class TournamentFilter(django_filters.FilterSet):  # type: ignore[misc]
    game = django_filters.ChoiceFilter(choices=[(key, key) for key in ADAPTERS])
    search = django_filters.CharFilter("name", "icontains", label="Part of its name.")
    league = IdFilter(label="The league that it is in.")
    mine = django_filters.BooleanFilter(
        method="by_caller", label="Whether the caller is in it, or organises it."
    )

    class Meta:
        model = Tournament
        fields = ["status", "mode", "format"]

    def by_caller(self, events: QuerySet[Tournament], name: str, wanted: bool) -> QuerySet[Tournament]:
        if wanted:
            return events.filter(access.involving(actor(self.request)))
        return events.exclude(access.involving(user)) if (user := viewer(self.request)) else events


class Tournaments(mixins.ListModelMixin, viewsets.GenericViewSet[Tournament]):
    """Events, newest first."""

    queryset = access.events_to_list()
    serializer_class = serializers.TournamentSummarySerializer
    filterset_class = TournamentFilter
    lookup_value_regex = ID

    def get_queryset(self) -> QuerySet[Tournament]:
        return access.events_to_list().filter(access.listable_to(viewer(self.request)))

    def _page(self, rows: Sequence[Any] | QuerySet[Any]) -> Sequence[Any]:
        return self.paginate_queryset(cast(QuerySet[Any], rows)) or []

    def _paged(self, serializer: type[Serializer[Any]], rows: Sequence[Any], event: Tournament) -> Response:
        context = context_for(self.request, event)
        return self.get_paginated_response(serializer(rows, many=True, context=context).data)

    @extend_schema(request=NewTournament, responses={201: TournamentSerializer})
    def create(self, request: Request) -> Response:
        """Announce an event, which opens for sign-up."""
        return event_reply(request, events.create(actor(request), known_body(NewTournament, request)).pk, 201)

    @extend_schema(
        parameters=[
            OpenApiParameter("version", int, description="Answer 204 if it is still at this version.")
        ],
        responses={200: TournamentSerializer, 204: None},
    )
    def retrieve(self, request: Request, pk: str) -> Response:
        """One event."""
        if Tournament.is_current(int(pk), request.query_params.get("version", "")):
            return Response(status=204)
        return event_reply(request, int(pk))

    @stream_schema(TournamentSerializer, ends=True)
    @action(detail=True)
    def stream(self, request: Request, pk: str) -> HttpResponseBase:
        """The event at each change, as server-sent events.

        A message's id is the event's version, which also rises with its entries, matches and standings. There
        is at most one a second. The stream ends if the event is cancelled.
        """
        feed = ApiEventFeed(int(pk), viewer(request))
        return api_stream(request, feed, Position(resumed_version(request)), right_of(request))

    @extend_schema(request=TournamentChange, responses=TournamentSerializer)
    def partial_update(self, request: Request, pk: str) -> Response:
        """Change settings. Most are fixed at the start, and new terms return the line-ups entered."""
        events.change(actor(request), int(pk), known_body(TournamentChange, request))
        return event_reply(request, int(pk))

    @extend_schema(request=None, responses={201: TournamentSerializer})
    @action(["post"], detail=True)
    def copy(self, request: Request, pk: str) -> Response:
        """Announce the same event for next week, with no entrants. A league's event gives its next night."""
        rate_limits.spend(request, "leagues")
        known_body(request_serializers.PlainSerializer, request)
        return event_reply(request, nights.copy_event(actor(request), int(pk)).pk, 201)

    @extend_schema(request=JoinTournament, responses=EntrantDetailSerializer)
    @action(["post"], detail=True)
    def join(self, request: Request, pk: str) -> Response:
        """Sign up, accept an invitation, or change your line-up. After the start, ask for a late entry."""
        entry = entries.join(actor(request), int(pk), known_body(JoinTournament, request))
        return entry_reply(request, int(pk), entry.pk)

    @extend_schema(request=request_serializers.Guests, responses=serializers.AddedGuestsSerializer)
    @action(["post"], detail=True, parser_classes=[JsonParser, MultiPartParser])
    @takes_files(guest_list.LIMITS.bytes)
    def guests(self, request: Request, pk: str) -> Response:
        """Add guests from pasted text, or from a CSV or XLSX file."""
        rate_limits.spend(request, "imports")
        outcome = guests.add_guests(actor(request), int(pk), **read_body(request_serializers.Guests, request))
        return Response(serializers.AddedGuestsSerializer(outcome, context={"organises": True}).data)

    @extend_schema(
        parameters=[serializers.EntrantQuery],
        responses=serializers.EntrantSerializer(many=True),
        filters=False,
    )
    @action(detail=True)
    def entries(self, request: Request, pk: str) -> Response:
        """The field by seed, which is provisional before the start, then those invited or waiting."""
        event = access.event_to_show(int(pk))
        asked = read_query(serializers.EntrantQuery, request)
        name = fold(asked.pop("search"))
        found = [
            entry
            for entry in presenters.roster(event)
            if name in fold(entry.name) and all(getattr(entry, key) == asked[key] for key in asked)
        ]
        return self._paged(serializers.EntrantSerializer, self._page(found), event)

    @extend_schema(
        parameters=[serializers.DrawQuery],
        responses=serializers.DrawnMatchSerializer(many=True),
        filters=False,
    )
    @action(detail=True, url_path="provisional-draw")
    def provisional_draw(self, request: Request, pk: str) -> Response:
        """A knockout's bracket as it would be drawn now. From the start it is empty: read `matches/`."""
        event = access.event_to_show(int(pk))
        asked = read_query(serializers.DrawQuery, request)
        found = [
            each
            for each in presenters.provisional_draw(event)
            if set(each.match.sides) != {NOBODY}
            and all(getattr(each.match, key) == asked[key] for key in asked)
        ]
        return self._paged(serializers.DrawnMatchSerializer, self._page(found), event)

    @extend_schema(
        parameters=[serializers.MatchQuery], responses=serializers.MatchSerializer(many=True), filters=False
    )
    @action(detail=True)
    def matches(self, request: Request, pk: str) -> Response:
        """The matches. `?mine=true&ready=true` is your next one."""
        event = access.event_to_show(int(pk))
        query = read_query(serializers.MatchQuery, request)
        given = {name: query[name] for name in ("bracket", "round", "ready") if query.get(name) is not None}
        rows = presenters.matches_in_order(event).filter(**given)
        if "mine" in query:
            own = access.own_entry(event, actor(request) if query["mine"] else viewer(request))
            mine = presenters.with_entry(rows, [own.pk] if own else [])
            rows = mine if query["mine"] else rows.exclude(pk__in=mine.values("pk"))
        if "entry" in query:
            rows = presenters.with_entry(rows, [query["entry"]])
        return self._paged(
            serializers.MatchSerializer, presenters.shown_matches(event, self._page(rows)), event
        )

    @extend_schema(
        parameters=[serializers.StandingsQuery],
        responses=serializers.PlacingSerializer(many=True),
        filters=False,
    )
    @action(detail=True)
    def standings(self, request: Request, pk: str) -> Response:
        """The standings, best first. An entry's own address shows how each number was reached."""
        event = access.event_to_show(int(pk))
        asked = read_query(serializers.StandingsQuery, request)
        table = [row for row in event.ranking if all(getattr(row, key) == asked[key] for key in asked)]
        return self._paged(
            serializers.PlacingSerializer, presenters.shown_standings(event, self._page(table)), event
        )

    @extend_schema(
        parameters=[serializers.LogQuery],
        responses=serializers.TournamentLogSerializer(many=True),
        filters=False,
    )
    @action(detail=True, permission_classes=[IsAuthenticated])
    def log(self, request: Request, pk: str) -> Response:
        """Everything that was done, newest first. For organisers."""
        event = access.event_to_show(int(pk))
        access.require_organiser(event, actor(request))
        asked, logged = read_query(serializers.LogQuery, request), event_log.log_of(event)
        if "action" in asked:
            logged = logged.filter(action=asked["action"])
        if "actor" in asked:
            logged = event_log.done_by(logged, asked["actor"])
        lines = event_log.log_lines(self._page(logged))
        return self._paged(serializers.TournamentLogSerializer, lines, event)

    @extend_schema(responses=serializers.TournamentExportSerializer)
    @action(detail=True)
    def export(self, request: Request, pk: str) -> Response:
        """The whole event."""
        rate_limits.spend(request, "exports")
        return Response(serializers.export(access.event_to_show(int(pk))))

    @extend_schema(
        operation_id="tournamentsExportTableRetrieve",
        parameters=[OpenApiParameter("table", str, OpenApiParameter.PATH, enum=list(exports.TABLES))],
        responses={(200, "text/csv"): OpenApiTypes.STR},
    )
    @action(detail=True, url_path="export/(?P<table>[a-z]+)")
    def csv(self, request: Request, pk: str, table: str) -> HttpResponse:
        """The standings or the matches, as CSV."""
        rate_limits.spend(request, "exports")
        return exports.csv_reply(access.event_to_show(int(pk)), table)
