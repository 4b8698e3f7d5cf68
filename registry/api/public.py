"""The API for fighters and cards, which anyone may read."""

from typing import Any

from django.db.models import QuerySet
from django.utils.decorators import method_decorator
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiParameter, extend_schema, extend_schema_view
from rest_framework import generics, serializers, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from common.api.fields import ID
from common.api.requests import read_query
from common.errors import NotFound
from games.trading.enums import Tier
from registry.api.comparison_serializers import ComparisonSerializer
from registry.api.public_serializers import (
    CardBackSerializer,
    CardProofSerializer,
    CardRevisionSerializer,
    PublicCardSerializer,
    PublicFighterSerializer,
    RevisionQuery,
    RiseSerializer,
    VerifiedRecordSerializer,
)
from registry.models import Card, Profile
from registry.public import lookup
from registry.public.backs import back_of
from registry.public.comparisons import compare
from registry.public.filters import CardFilter, FighterFilter
from registry.public.paging import M, listing_of
from registry.public.proof import history_of, proof_of
from registry.public.records import verified_record
from registry.public.rises import risen_this_week
from registry.views.public.merge_redirects import follows_merged_card, follows_merged_fighter


class _Gallery(viewsets.ReadOnlyModelViewSet[M]):
    def filter_queryset(self, queryset: Any) -> Any:
        search, gym = (self.request.query_params.get(name, "") for name in ("search", "gym"))
        return listing_of(queryset, super().filter_queryset(queryset), search, gym)


@extend_schema_view(retrieve=extend_schema(description="One fighter."))
@method_decorator(follows_merged_fighter, "dispatch")
class Fighters(_Gallery[Profile]):
    """Everyone with something verified."""

    queryset = lookup.listed_fighters()
    serializer_class = PublicFighterSerializer
    filterset_class = FighterFilter
    lookup_value_regex = ID
    also_answers = (301, 410)

    def get_object(self) -> Profile:
        return lookup.public_fighter(int(self.kwargs["pk"]))

    @extend_schema(responses=VerifiedRecordSerializer)
    @action(["get"], detail=True)
    def record(self, request: Request, pk: str) -> Response:
        """The verified bouts, attested blocks, titles and fighters cornered."""
        return Response(VerifiedRecordSerializer(verified_record(self.get_object())).data)

    @extend_schema(
        parameters=[OpenApiParameter("other", int, OpenApiParameter.PATH)], responses=ComparisonSerializer
    )
    @action(["get"], detail=True, url_path=f"compare/(?P<other>{ID})")
    def compare(self, request: Request, pk: str, other: str) -> Response:
        """Two fighters side by side, with their meetings and their common opponents."""
        return Response(
            ComparisonSerializer(compare(self.get_object(), lookup.public_fighter(int(other)))).data
        )


class RiseQuery(serializers.Serializer[Any]):
    tier = serializers.ChoiceField(Tier.choices(), default=None, help_text="The tier that was reached.")


@extend_schema(parameters=[RiseQuery])
class Rises(generics.ListAPIView[Any]):
    """The fighters whose cards a recent result has raised in the last seven days, the highest tier first."""

    serializer_class = RiseSerializer
    filter_backends = []

    def get_queryset(self) -> Any:
        tier = read_query(RiseQuery, self.request)["tier"]
        return [rise for rise in risen_this_week() if tier in (None, rise.after)]


@extend_schema_view(retrieve=extend_schema(description="One card."))
@method_decorator(follows_merged_card, "dispatch")
class Cards(_Gallery[Card]):
    """Every published card."""

    queryset: QuerySet[Card] = lookup.published_cards()
    serializer_class = PublicCardSerializer
    filterset_class = CardFilter
    lookup_value_regex = r"[-a-zA-Z0-9_]+"
    also_answers = (301, 410)

    def get_object(self) -> Card:
        return lookup.public_card(self.kwargs["pk"])

    @extend_schema(responses=CardProofSerializer)
    @action(["get"], detail=True)
    def proof(self, request: Request, pk: str) -> Response:
        """How a real person earned their card. It has the rule for the tier, and each stat's points."""
        card = self.get_object()
        if not (card.profile and card.revision):
            raise NotFound(
                _("%(name)s is from the catalogue, so it has no career to prove.") % {"name": card.name},
                code="no_proof",
            )
        return Response(CardProofSerializer(proof_of(card.profile, card.revision)).data)

    @extend_schema(responses=CardBackSerializer)
    @action(["get"], detail=True)
    def back(self, request: Request, pk: str) -> Response:
        """The words on the back of a real person's card: the career in brief, and the latest fights."""
        if (back := back_of(self.get_object())) is None:
            raise NotFound(_("This card is from the catalogue, so its back has no career."), code="no_back")
        return Response(CardBackSerializer(back).data)

    @extend_schema(
        parameters=[RevisionQuery],
        responses=CardRevisionSerializer(many=True),
        filters=False,
    )
    @action(["get"], detail=True)
    def revisions(self, request: Request, pk: str) -> Response:
        """A card's revisions, newest first. The catalogue's cards have none."""
        cause = read_query(RevisionQuery, request).get("cause")
        steps: Any = [
            step for step in history_of(self.get_object().pk) if cause in (None, step.revision.cause)
        ]
        page = self.paginate_queryset(steps)
        return self.get_paginated_response(CardRevisionSerializer(page, many=True).data)
