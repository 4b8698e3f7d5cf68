"""The API for offering and answering trades, and for suggestions of whom to ask."""

from typing import Any

import django_filters
from django.db.models import Q, QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, viewsets
from rest_framework.decorators import action
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.routers import SimpleRouter

from accounts.services.lookup import actor, user_named, viewer
from binders.api.serializers import CopySerializer
from binders.models import Lapse, Trade, TradeStatus
from binders.trades import access, offers
from binders.trades.suggestions import Suggestion, suggestions_for
from common.api.fields import ID, ListField, NullableChoiceField, PageField, id_field
from common.api.requests import read_body
from common.web import rate_limits


def _copies(help_text: str) -> ListField:
    return ListField(child=id_field(), max_length=offers.MOST_A_SIDE, default=list, help_text=help_text)


class CounterOfferSerializer(serializers.Serializer[Any]):
    give = _copies("The ids of the caller's copies.")
    take = _copies("The ids of the other collector's copies. With none, the offer is a gift.")


class NewTradeSerializer(CounterOfferSerializer):
    to = serializers.CharField(max_length=150, help_text="A username.")


class OfferedCopySerializer(CopySerializer):
    """A copy, with no word of who holds it now: it may since have gone into a private binder."""

    class Meta(CopySerializer.Meta):
        fields = ["id", "card", "name", "serial", "tier", "stamp_tier"]


class TradeSerializer(serializers.ModelSerializer[Trade]):
    sender = serializers.CharField(source="sender.username")
    to = serializers.CharField(source="receiver.username")
    give = OfferedCopySerializer(many=True, source="given", help_text="What the sender gives.")
    take = OfferedCopySerializer(many=True, source="taken", help_text="What the sender asks for.")
    status = serializers.ChoiceField(TradeStatus.choices)
    lapse = NullableChoiceField(Lapse.choices, help_text="Why it lapsed.")
    replaces = serializers.IntegerField(source="replaces_id", allow_null=True)
    replaced_by = serializers.IntegerField(source="replacement.pk", allow_null=True)
    page = PageField()

    class Meta:
        model = Trade
        fields = [
            *("id", "sender", "to", "give", "take", "status", "lapse", "replaces", "replaced_by"),
            *("created_at", "closed_at", "page"),
        ]


class TradeSuggestionSerializer(serializers.Serializer[Suggestion]):
    to = serializers.CharField(source="collector.username")
    give = OfferedCopySerializer(many=True, help_text="The caller's copies of cards that they want.")
    take = OfferedCopySerializer(many=True, help_text="Their copies of cards that the caller wants.")


class TradeSuggestionsSerializer(serializers.Serializer[Any]):
    results = TradeSuggestionSerializer(many=True)
    next = serializers.URLField(allow_null=True, help_text="Always null, since there is one page.")


class TradeFilter(django_filters.FilterSet):  # type: ignore[misc]
    status = django_filters.ChoiceFilter(choices=TradeStatus.choices)
    sent = django_filters.BooleanFilter(method="by_sender", label="Only those sent, or only those received.")

    def by_sender(self, trades: QuerySet[Trade], name: str, sent: bool) -> QuerySet[Trade]:
        own = Q(sender=self.request.user)
        return trades.filter(own if sent else ~own)


class Trades(viewsets.ReadOnlyModelViewSet[Trade]):
    """The offers that the caller has sent or received, newest first."""

    permission_classes = [IsAuthenticated]
    queryset = Trade.objects.none()
    serializer_class = TradeSerializer
    filterset_class = TradeFilter
    lookup_value_regex = ID

    def get_queryset(self) -> QuerySet[Trade]:
        user = viewer(self.request)
        return access.trades_of(user) if user else Trade.objects.none()

    def retrieve(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        """One offer that the caller sent or received."""
        return super().retrieve(request, *args, **kwargs)

    @extend_schema(request=NewTradeSerializer, responses={201: TradeSerializer})
    def create(self, request: Request) -> Response:
        """Offer a trade or a gift. Sending an offer that is already open returns that one."""
        rate_limits.spend(request, "offers")
        given = read_body(NewTradeSerializer, request)
        return self._show(
            offers.offer(actor(request), user_named(given["to"]), given["give"], given["take"]), 201
        )

    @extend_schema(request=CounterOfferSerializer, responses={201: TradeSerializer})
    @action(["post"], detail=True)
    def counter(self, request: Request, pk: str) -> Response:
        """Replace an open offer with a new one from the caller. Its sender changes it in the same way."""
        rate_limits.spend(request, "offers")
        given = read_body(CounterOfferSerializer, request)
        return self._show(offers.counter(actor(request), int(pk), given["give"], given["take"]), 201)

    @extend_schema(request=None)
    @action(["post"], detail=True)
    def accept(self, request: Request, pk: str) -> Response:
        """Accept an offer, which moves all of its copies or none. Repeating it changes nothing."""
        return self._show(offers.accept(actor(request), int(pk)))

    @extend_schema(request=None)
    @action(["post"], detail=True)
    def decline(self, request: Request, pk: str) -> Response:
        """Decline an offer that the caller received."""
        return self._show(offers.decline(actor(request), int(pk)))

    @extend_schema(request=None)
    @action(["post"], detail=True)
    def withdraw(self, request: Request, pk: str) -> Response:
        """Withdraw an offer that the caller sent."""
        return self._show(offers.withdraw(actor(request), int(pk)))

    @extend_schema(responses=TradeSuggestionsSerializer)
    @action(["get"], detail=False, filter_backends=[], pagination_class=None)
    def suggestions(self, request: Request) -> Response:
        """Up to ten collectors who have what the caller wants, or want what the caller has."""
        rate_limits.spend(request, "suggestions")
        return Response(
            TradeSuggestionsSerializer({"results": suggestions_for(actor(request)), "next": None}).data
        )

    def _show(self, trade: Trade, status: int = 200) -> Response:
        return Response(TradeSerializer(access.trade_for(actor(self.request), trade.pk)).data, status)


router = SimpleRouter()
router.register("trades", Trades)
urlpatterns = router.urls
