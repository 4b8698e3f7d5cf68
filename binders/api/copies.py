"""The API for copies, their histories, and a person's say in the collecting of their cards."""

from typing import Any

from django.db.models import Exists, OuterRef, QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import mixins, serializers, viewsets
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.services.lookup import actor, viewer
from binders import presenters
from binders.api.serializers import CopySerializer, HistoryLineSerializer
from binders.models import Copy
from binders.services import access, arranging, people
from common.api.fields import ID
from common.api.requests import read_body, read_query
from common.web import rate_limits
from registry.models import Profile
from registry.services.access import require_editor_or_manager


class CopyQuerySerializer(serializers.Serializer[Any]):
    mine = serializers.BooleanField(
        default=False, help_text="The caller's own. So it is too if neither `owner` nor `card` is given."
    )
    owner = serializers.CharField(default="", max_length=150, help_text="Those in this account's binder.")
    card = serializers.CharField(default="", max_length=60, help_text="Those of the card with this id.")
    showcased = serializers.BooleanField(default=False, help_text="Only those in a showcase.")
    doubles = serializers.BooleanField(
        default=False, help_text="Only those of a card of which their binder has more than one."
    )


class CopyDetailSerializer(CopySerializer):
    history = serializers.SerializerMethodField(help_text="Its entries in the ledger, oldest first.")

    class Meta(CopySerializer.Meta):
        fields = [*CopySerializer.Meta.fields, "history"]

    @extend_schema_field(HistoryLineSerializer(many=True))
    def get_history(self, copy: Copy) -> Any:
        lines = presenters.history_of(copy, viewer(self.context["request"]))
        return HistoryLineSerializer(lines, many=True).data


class ShowcaseSerializer(serializers.Serializer[Any]):
    showcased = serializers.BooleanField()


class Copies(mixins.ListModelMixin, viewsets.GenericViewSet[Copy]):
    """Numbered copies of cards, in the caller's binder or in a public one."""

    queryset = Copy.objects.none()
    serializer_class = CopySerializer
    filter_backends = []
    lookup_value_regex = ID

    def get_queryset(self) -> QuerySet[Copy]:
        if getattr(self, "swagger_fake_view", False):
            return Copy.objects.none()
        asked, user = read_query(CopyQuerySerializer, self.request), viewer(self.request)
        copies: QuerySet[Copy]
        if asked["mine"] or not (asked["owner"] or asked["card"]):
            copies = actor(self.request).copies.all()
        elif asked["owner"]:
            copies = access.copies_in_binder(user, access.collector_named(user, asked["owner"]))
        else:
            copies = access.visible_copies(user)
        if asked["card"]:
            copies = copies.filter(card=asked["card"])
        if asked["doubles"]:
            twins = copies.filter(owner=OuterRef("owner"), card=OuterRef("card")).exclude(pk=OuterRef("pk"))
            copies = copies.filter(Exists(twins))
        if asked["showcased"]:
            copies = copies.exclude(showcased_at=None)
        return copies.select_related("card", "owner").order_by("-acquired_at", "-pk")

    @extend_schema(parameters=[CopyQuerySerializer])
    def list(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        """List copies, the most lately acquired first."""
        return super().list(request, *args, **kwargs)

    @extend_schema(responses=CopyDetailSerializer)
    def retrieve(self, request: Request, pk: str) -> Response:
        """One copy, with its history."""
        copy = access.copy_to_show(viewer(request), int(pk))
        return Response(CopyDetailSerializer(copy, context={"request": request}).data)

    @extend_schema(request=ShowcaseSerializer, responses=CopyDetailSerializer)
    def partial_update(self, request: Request, pk: str) -> Response:
        """Put one of the caller's copies in their showcase, or take it out."""
        rate_limits.spend(request, "binders")
        arranging.set_showcased(actor(request), int(pk), read_body(ShowcaseSerializer, request)["showcased"])
        return self.retrieve(request, pk)


class CollectedCardSerializer(serializers.Serializer[Any]):
    card = serializers.CharField(source="card.pk")
    holders = serializers.IntegerField(help_text="How many collectors hold it, besides the person themself.")


class CollectorsSerializer(serializers.Serializer[Any]):
    opted_out = serializers.BooleanField(help_text="No more copies of their cards are made or traded.")
    cards = CollectedCardSerializer(many=True, read_only=True)


class Collectors(APIView):
    permission_classes = [IsAuthenticated]

    @extend_schema(responses=CollectorsSerializer)
    def get(self, request: Request, pk: int) -> Response:
        """How many hold a person's cards. For them, a reviewer, or their gym if they have no account."""
        profile = get_object_or_404(Profile.objects.current(), pk=pk)
        require_editor_or_manager(actor(request), profile)
        return Response(CollectorsSerializer(presenters.collected(profile)).data)

    @extend_schema(request=CollectorsSerializer, responses=CollectorsSerializer)
    def patch(self, request: Request, pk: int) -> Response:
        """Opt a person out of being collected, or back in."""
        rate_limits.spend(request, "binders")
        profile = get_object_or_404(Profile.objects.current(), pk=pk)
        people.set_opted_out(actor(request), profile, read_body(CollectorsSerializer, request)["opted_out"])
        return self.get(request, pk)
