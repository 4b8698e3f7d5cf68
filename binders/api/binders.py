"""The API for a binder, its sets and its want list."""

from typing import Any

from django.db.models import QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.models import User
from accounts.services.lookup import actor, user_or_404, viewer
from binders import presenters, sets
from binders.api.serializers import SetSerializer
from binders.models import Copy, Want
from binders.services import access, arranging
from common.api.fields import ListField, PageField
from common.api.requests import read_body, read_query
from common.errors import Forbidden
from common.web import rate_limits
from games.trading.enums import CardType


def _binder_named(request: Request, username: str) -> tuple[User, QuerySet[Copy]]:
    """Return a binder's owner and the copies that the caller may see, or refuse if it is private."""
    owner = access.collector_named(viewer(request), username)
    return owner, access.copies_in_binder(viewer(request), owner)


class BinderSerializer(serializers.Serializer[Any]):
    owner = serializers.CharField(read_only=True)
    public = serializers.BooleanField()
    copies = serializers.IntegerField(source="totals.copies", read_only=True)
    cards = serializers.IntegerField(source="totals.cards", read_only=True, help_text="Different cards.")
    doubles = serializers.IntegerField(source="totals.doubles", read_only=True)
    page = PageField("path")


class BinderView(APIView):
    @extend_schema(responses=BinderSerializer)
    def get(self, request: Request, username: str) -> Response:
        """A binder in figures. `copies/?owner=` lists what is in it."""
        owner, copies = _binder_named(request, username)
        facts = {
            "owner": owner.username,
            "public": access.is_public(owner),
            "totals": presenters.totals_of(copies),
            "path": reverse("binders:binder", args=[owner.username]),
        }
        return Response(BinderSerializer(facts).data)

    @extend_schema(request=BinderSerializer, responses=BinderSerializer)
    def patch(self, request: Request, username: str) -> Response:
        """Make the caller's binder public or private."""
        rate_limits.spend(request, "binders")
        if user_or_404(username) != (user := actor(request)):
            raise Forbidden(_("That binder is not yours."))
        arranging.set_public(user, read_body(BinderSerializer, request)["public"])
        return self.get(request, username)


class SetQuery(serializers.Serializer[Any]):
    kind = serializers.ChoiceField(sets.SetKind.choices, default=None)


@extend_schema(parameters=[SetQuery])
class Sets(generics.ListAPIView[Any]):
    """The catalogue's sets, and the gyms and shows of which a binder holds the most cards."""

    serializer_class = SetSerializer
    filter_backends = []

    def get_queryset(self) -> Any:
        if getattr(self, "swagger_fake_view", False):
            return []
        kind = read_query(SetQuery, self.request)["kind"]
        begun = sets.sets_of(_binder_named(self.request, self.kwargs["username"])[1])
        return [each for each in begun if kind in (None, each.set.kind)]


class SetDetailSerializer(SetSerializer):
    cards = serializers.ListField(child=serializers.CharField())
    missing = serializers.ListField(child=serializers.CharField())


class OneSet(APIView):
    @extend_schema(responses=SetDetailSerializer, operation_id="bindersSetRetrieve")
    def get(self, request: Request, username: str, kind: str, key: str) -> Response:
        """The cards of a set, and those that a binder lacks. A gym's or a show's key is its id."""
        _owner, copies = _binder_named(request, username)
        card_set = sets.set_named(kind, key)
        missing = card_set.cards - set(copies.filter(card__in=card_set.cards).values_list("card", flat=True))
        facts = {"set": card_set, "size": len(card_set.cards), "held": len(card_set.cards) - len(missing)}
        lists = {"cards": sorted(card_set.cards), "missing": sorted(missing)}
        return Response(SetDetailSerializer(facts | lists).data)


class WantSerializer(serializers.ModelSerializer[Want]):
    card = serializers.CharField(source="card_id")
    name = serializers.CharField(source="card")

    class Meta:
        model = Want
        fields = ["card", "name", "created_at"]


class WantQuery(serializers.Serializer[Any]):
    type = serializers.ChoiceField(CardType.choices(), default=None)


@extend_schema(parameters=[WantQuery])
class Wants(generics.ListAPIView[Want]):
    """A binder's want list, newest first."""

    queryset = Want.objects.none()
    serializer_class = WantSerializer
    filter_backends = []

    def get_queryset(self) -> QuerySet[Want]:
        if getattr(self, "swagger_fake_view", False):
            return Want.objects.none()
        owner = access.collector_named(viewer(self.request), self.kwargs["username"])
        wants = arranging.wants_of(owner).select_related("card")
        type = read_query(WantQuery, self.request)["type"]
        return wants.filter(card__type=type) if type else wants


class NewWantsSerializer(serializers.Serializer[Any]):
    cards = ListField(child=serializers.CharField(max_length=60), max_length=arranging.MOST_WANTS)


class AddWants(APIView):
    @extend_schema(request=NewWantsSerializer, responses={204: None}, operation_id="wantsAdd")
    def post(self, request: Request) -> Response:
        """Put cards on the caller's want list. Each leaves it when a copy arrives."""
        rate_limits.spend(request, "binders")
        arranging.add_wants(actor(request), read_body(NewWantsSerializer, request)["cards"])
        return Response(status=204)


class RemoveWant(APIView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, card: str) -> Response:
        """Take a card off the caller's want list."""
        arranging.remove_wants(actor(request), [card])
        return Response(status=204)
