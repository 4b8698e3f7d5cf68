"""Fighters and cards, which anyone may read."""

from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import redirect
from drf_spectacular.utils import extend_schema
from rest_framework import viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from common.errors import NotFound
from registry.api import public_serializers as shapes
from registry.models import Card, Profile
from registry.public import lookup
from registry.public.filters import CardFilter, FighterFilter
from registry.public.proof import history_of, proof_of
from registry.public.records import verified_record


def _moved(request: HttpRequest, pk: object) -> HttpResponseBase:
    route = request.resolver_match.view_name if request.resolver_match else ""
    return redirect(route, pk=pk, permanent=True)


class Fighters(viewsets.ReadOnlyModelViewSet[Profile]):
    """Everyone with something verified. A merged profile redirects, and a withdrawn one answers 410."""

    queryset = lookup.listed_fighters()
    serializer_class = shapes.PublicFighterSerializer
    filterset_class = FighterFilter
    lookup_value_regex = r"[0-9]{1,18}"

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if "pk" in kwargs and (survivor := lookup.surviving_fighter(int(kwargs["pk"]))):
            return _moved(request, survivor)
        return super().dispatch(request, *args, **kwargs)

    def get_object(self) -> Profile:
        return lookup.public_fighter(int(self.kwargs["pk"]))

    @extend_schema(responses=shapes.VerifiedRecordSerializer)
    @action(["get"], detail=True)
    def record(self, request: Request, pk: str) -> Response:
        """The verified bouts, attested blocks, titles and fighters cornered."""
        return Response(shapes.VerifiedRecordSerializer(verified_record(self.get_object())).data)


class Cards(viewsets.ReadOnlyModelViewSet[Card]):
    """Every published card. A merged card redirects, and a retired one answers 410."""

    queryset: QuerySet[Card] = lookup.published_cards()
    serializer_class = shapes.PublicCardSerializer
    filterset_class = CardFilter
    lookup_value_regex = r"[-a-zA-Z0-9_]+"

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if "pk" in kwargs and (survivor := lookup.surviving_card(kwargs["pk"])):
            return _moved(request, survivor)
        return super().dispatch(request, *args, **kwargs)

    def get_object(self) -> Card:
        return lookup.public_card(self.kwargs["pk"])

    @extend_schema(responses=shapes.CardProofSerializer)
    @action(["get"], detail=True)
    def proof(self, request: Request, pk: str) -> Response:
        """For a real person's card: the rule that gave the tier, each stat's points, and the record."""
        card = self.get_object()
        if not (card.profile and card.revision):
            raise NotFound(
                f"{card.name} is from the catalogue, so it has no career to prove.", code="no_proof"
            )
        return Response(shapes.CardProofSerializer(proof_of(card.profile, card.revision)).data)

    @extend_schema(responses=shapes.CardRevisionSerializer(many=True), filters=False)
    @action(["get"], detail=True)
    def revisions(self, request: Request, pk: str) -> Response:
        """Newest first. The catalogue's cards have none."""
        steps: Any = history_of(self.get_object().pk)
        page = self.paginate_queryset(steps)
        return self.get_paginated_response(shapes.CardRevisionSerializer(page, many=True).data)
