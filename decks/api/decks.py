"""The API's routes for storing, editing, checking and exporting decks."""

import secrets
from collections import Counter
from collections.abc import Mapping
from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponse
from django_filters import rest_framework as filters
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import viewsets
from rest_framework.decorators import action
from rest_framework.permissions import AllowAny, IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.services.lookup import actor, find_user, viewer
from common.api.fields import ID
from common.api.requests import read_body, read_query
from common.web import rate_limits
from decks.api import serializers as shapes
from decks.models import Deck
from decks.presenters import assessment_json
from decks.services import editing, queries
from decks.services.legality import assess_counts, read_list
from decks.views import downloads
from games.trading.decks.analysis import analyse, sample_hand
from games.trading.decks.rules import Limits
from games.trading.enums import Discipline, RuleSet, Tier


def _title_and_ids(request: Request, given: Mapping[str, Any]) -> tuple[str | None, list[str] | None]:
    """Return the name and card ids that a request gives as a list, a starter, a fighter or `cards`."""
    if "list" in given:
        rate_limits.spend(request, "deck_work")
        listed = editing.read_list_to_store(given["list"], skip_unread=given.get("skip_unread", False))
        return listed.title, listed.card_ids
    if "starter" in given:
        discipline = Discipline(given["starter"])
        return editing.starter_name(discipline), editing.starter_ids(discipline)
    if "fighter" in given:
        return editing.ready_made(given["fighter"])
    if "cards" in given:
        return None, [line["id"] for line in given["cards"] for _ in range(line["count"])]
    return None, None


def _rules(given: Mapping[str, Any]) -> RuleSet | None:
    return RuleSet(given["rules"]) if given.get("rules") else None


class DeckFilter(filters.FilterSet):  # type: ignore[misc]  # django-filter has no types.
    mine = filters.BooleanFilter(method="filter_mine", label="Only the caller's own, or only other people's.")
    search = filters.CharFilter(
        method="filter_search", label="Words of its name, its owner's or its Fighter's."
    )
    owner = filters.CharFilter(method="filter_owner", label="A username.")
    card = filters.CharFilter(field_name="cards__card_id", label="The id of a card in the deck.")

    class Meta:
        model = Deck
        fields = ["legal", "published", "discipline"]

    def filter_mine(self, decks: QuerySet[Deck], name: str, mine: bool) -> QuerySet[Deck]:
        return decks.filter(owner=actor(self.request)) if mine else decks.exclude(owner=viewer(self.request))

    def filter_owner(self, decks: QuerySet[Deck], name: str, username: str) -> QuerySet[Deck]:
        return decks.filter(owner=find_user(username))

    def filter_search(self, decks: QuerySet[Deck], name: str, words: str) -> QuerySet[Deck]:
        return queries.search_decks(decks, words)


class Decks(viewsets.GenericViewSet[Deck]):
    queryset = Deck.objects.none()
    serializer_class = shapes.DeckSerializer
    filterset_class = DeckFilter
    lookup_value_regex = ID

    def get_queryset(self) -> QuerySet[Deck]:
        return Deck.objects.visible_to(viewer(self.request)).select_related("owner").prefetch_related("cards")

    def _deck(self, pk: str) -> Deck:
        return editing.visible_deck(viewer(self.request), int(pk))

    def _show(self, deck: Deck, status: int = 200) -> Response:
        return Response(shapes.decks_json([deck])[0], status=status)

    def list(self, request: Request) -> Response:
        """The caller's own decks and all published ones, most recently changed first."""
        page = self.paginate_queryset(self.filter_queryset(self.get_queryset()))
        return self.get_paginated_response(shapes.decks_json(page or ()))

    def retrieve(self, request: Request, pk: str) -> Response:
        """A deck, with every problem that it has today."""
        return self._show(self._deck(pk))

    @extend_schema(request=shapes.NewDeckSerializer, responses={201: shapes.DeckSerializer})
    def create(self, request: Request) -> Response:
        """Store a deck. An illegal one is kept as a draft."""
        given = read_body(shapes.NewDeckSerializer, request)
        title, ids = _title_and_ids(request, given)
        name = given.get("name") or title or ""
        published = given.get("published", False)
        return self._show(editing.create_deck(actor(request), name, ids or (), published=published), 201)

    @extend_schema(request=shapes.DeckEditSerializer)
    def partial_update(self, request: Request, pk: str) -> Response:
        """Rename a deck, publish or unpublish it, or replace all its cards."""
        given = read_body(shapes.DeckEditSerializer, request)
        fields = {key: given.get(key) for key in ("name", "published", "version")}
        _, ids = _title_and_ids(request, given)
        return self._show(editing.update_deck(actor(request), int(pk), card_ids=ids, **fields))

    def destroy(self, request: Request, pk: str) -> Response:
        """Delete a deck. Bouts played with it keep their cards."""
        editing.delete_deck(actor(request), int(pk))
        return Response(status=204)

    @extend_schema(request=shapes.DeckCheckSerializer, responses=shapes.AssessmentSerializer)
    @action(["post"], detail=False, permission_classes=[AllowAny])
    def check(self, request: Request) -> Response:
        """Check a deck without storing it, as `ringside check_deck` does."""
        rate_limits.spend(request, "deck_work")
        given = read_body(shapes.DeckCheckSerializer, request)
        top_tier = Tier(given["top_tier"]) if "top_tier" in given else None
        terms = Limits(purse=given["purse"], copies=given["copies"], top_tier=top_tier)
        if "list" in given:
            return Response(assessment_json(read_list(given["list"]).assess(terms, _rules(given))))
        _, ids = _title_and_ids(request, given)
        return Response(assessment_json(assess_counts(Counter(ids), terms, _rules(given))))

    @extend_schema(request=shapes.CountChangesSerializer)
    @action(["post"], detail=True)
    def cards(self, request: Request, pk: str) -> Response:
        """Set the count of some cards and leave the rest. Sending it twice does no harm."""
        given = read_body(shapes.CountChangesSerializer, request)
        changes = [editing.Change(**change) for change in given["changes"]]
        return self._show(editing.change_cards(actor(request), int(pk), changes))

    @extend_schema(request=shapes.DeckRulesSerializer)
    @action(["post"], detail=True)
    def complete(self, request: Request, pk: str) -> Response:
        """Add whatever the deck lacks to be legal. Nothing is removed."""
        rate_limits.spend(request, "deck_work")
        rules = _rules(read_body(shapes.DeckRulesSerializer, request))
        return self._show(editing.complete_deck(actor(request), int(pk), rules))

    @extend_schema(request=None, responses={201: shapes.DeckSerializer})
    @action(["post"], detail=True)
    def copy(self, request: Request, pk: str) -> Response:
        """Make a private copy of your own deck or a published one."""
        return self._show(editing.copy_deck(actor(request), int(pk)), 201)

    @extend_schema(parameters=[shapes.VersionQuery], responses=shapes.DeckVersionSerializer(many=True))
    @action(["get"], detail=True, filter_backends=[], permission_classes=[IsAuthenticated])
    def versions(self, request: Request, pk: str) -> Response:
        """Your deck's history, newest first."""
        cause = read_query(shapes.VersionQuery, request).get("cause")
        history = queries.history(editing.own_deck(actor(request), int(pk)))
        versions: Any = [version for version in history if cause in (None, version.cause)]
        page = self.paginate_queryset(versions)
        return self.get_paginated_response(shapes.DeckVersionSerializer(page, many=True).data)

    @extend_schema(request=None, parameters=[OpenApiParameter("number", int, "path")])
    @action(["post"], detail=True, url_path=r"versions/(?P<number>[0-9]{1,9})/restore")
    def restore(self, request: Request, pk: str, number: str) -> Response:
        """Bring back the cards of an earlier version, as a new version."""
        return self._show(editing.restore_version(actor(request), int(pk), int(number)))

    @extend_schema(
        responses=shapes.DeckComparisonSerializer, parameters=[OpenApiParameter("other", int, "path")]
    )
    @action(["get"], detail=True, url_path=f"compare/(?P<other>{ID})")
    def compare(self, request: Request, pk: str, other: str) -> Response:
        """The cards in which two decks differ."""
        changes = queries.card_changes(self._deck(pk).counts, self._deck(other).counts)
        return Response(shapes.DeckComparisonSerializer({"changes": changes}).data)

    @extend_schema(parameters=[shapes.DeckRulesSerializer], responses=shapes.DeckAnalysisSerializer)
    @action(["get"], detail=True)
    def analysis(self, request: Request, pk: str) -> Response:
        """The Gas curve, zone coverage and draw odds."""
        deck = self._deck(pk)
        rules = _rules(read_query(shapes.DeckRulesSerializer, request)) or deck.rules
        return Response(shapes.DeckAnalysisSerializer(analyse(assess_counts(deck.counts), rules)).data)

    @extend_schema(parameters=[OpenApiParameter("seed", str)], responses=shapes.SampleHandSerializer)
    @action(["get"], detail=True)
    def hand(self, request: Request, pk: str) -> Response:
        """An opening hand. The same seed deals the same hand."""
        seed = request.query_params.get("seed") or secrets.token_hex()
        hand = sample_hand(assess_counts(self._deck(pk).counts), seed)
        return Response(shapes.SampleHandSerializer({"cards": hand}).data)

    @extend_schema(responses={(200, "text/plain"): OpenApiTypes.STR})
    @action(["get"], detail=True)
    def export(self, request: Request, pk: str) -> HttpResponse:
        """The deck list, as text."""
        return downloads.list_download(self._deck(pk))

    @extend_schema(responses={(200, "application/pdf"): OpenApiTypes.BINARY})
    @action(["get"], detail=True, url_path="print")
    def print_and_play(self, request: Request, pk: str) -> HttpResponse:
        """The deck's cards as a PDF, to print and cut out."""
        rate_limits.spend(request, "prints")
        return downloads.cards_download(self._deck(pk))
