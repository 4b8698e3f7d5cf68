"""The API for opening packs, and for their odds."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.services.lookup import actor, viewer
from binders.api.serializers import CopySerializer, PackSerializer
from binders.models import Pack, PackKind
from binders.services import packs
from binders.services.earning import EARNED_A_DAY
from common.api.requests import read_body, read_query
from common.web import rate_limits


class PackQuery(serializers.Serializer[Any]):
    kind = serializers.ChoiceField(PackKind.choices, default=None)


@extend_schema(parameters=[PackQuery])
class WaitingPacks(generics.ListAPIView[Pack]):
    """The packs that the caller may open now, in the order in which they are opened."""

    permission_classes = [IsAuthenticated]
    serializer_class = PackSerializer
    filter_backends = []

    def get_queryset(self) -> Any:
        if (user := viewer(self.request)) is None:
            return Pack.objects.none()
        kind = read_query(PackQuery, self.request)["kind"]
        return [pack for pack in packs.waiting_packs(user) if kind in (None, pack.kind)]


class OpenPackSerializer(serializers.Serializer[Any]):
    cause = serializers.CharField(
        default="",
        allow_blank=True,
        max_length=60,
        help_text="Which pack to open. Naming one makes the request safe to repeat. By default, the next.",
    )


class OpenedPackSerializer(serializers.Serializer[Any]):
    kind = serializers.ChoiceField(PackKind.choices, source="pack.kind")
    cause = serializers.CharField(source="pack.cause")
    copies = CopySerializer(many=True, help_text="A repeat leaves out any that the caller no longer holds.")


class OpenPack(APIView):
    permission_classes = [IsAuthenticated]

    @extend_schema(request=OpenPackSerializer, responses={201: OpenedPackSerializer})
    def post(self, request: Request) -> Response:
        """Open a pack. The answer is 409 if the caller has none."""
        rate_limits.spend(request, "packs")
        user = actor(request)
        pack = packs.open_pack(user, read_body(OpenPackSerializer, request)["cause"])
        copies = pack.copies.filter(owner=user).select_related("card", "owner").order_by("pk")
        return Response(OpenedPackSerializer({"pack": pack, "copies": copies}).data, status=201)


class OddsSerializer(serializers.Serializer[Any]):
    slots = serializers.ListField(
        child=serializers.DictField(child=serializers.FloatField()),
        help_text="For each card of a pack, the percentage chance of each outcome: a real person's `fighter` "
        "or `corner` card, or a catalogue card of a tier.",
    )
    cards = serializers.DictField(
        child=serializers.IntegerField(), help_text="How many cards share each outcome, all equally likely."
    )
    earned_a_day = serializers.IntegerField(help_text="The most packs that play can earn in a day.")


class Odds(APIView):
    @extend_schema(responses=OddsSerializer)
    def get(self, request: Request) -> Response:
        """The odds of what is in a pack today."""
        odds = packs.published_odds()
        return Response(OddsSerializer({**odds._asdict(), "earned_a_day": EARNED_A_DAY}).data)
