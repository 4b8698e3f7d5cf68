"""The API that lists likely doubles, and lets a reviewer join a pair or keep it separate."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, viewsets
from rest_framework.decorators import action
from rest_framework.permissions import IsAdminUser
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.models import User
from accounts.services.lookup import actor
from common.api.fields import id_field
from common.api.requests import read_body, read_query
from registry.api.review_serializers import DecisionEffectsSerializer, DecisionSerializer, entry_pair_field
from registry.api.serializers import ProfileField, RecordEntrySerializer
from registry.matching.duplicates import entry_pairs, likely_doubles
from registry.models import RecordEntry
from registry.models.submissions import profile_ids_of
from registry.review.previews import effects_of
from registry.services.access import own_profile_ids
from registry.services.duplicates import join_entries, keep_separate
from registry.services.merging import shared_bouts


class DoublesQuery(serializers.Serializer[Any]):
    profile = ProfileField(required=False, help_text="Only those on this person's record.")
    merged_with = ProfileField(
        required=False, help_text="Instead, the pairs that merging `profile` with this one would ask about."
    )

    def validate(self, given: dict[str, Any]) -> dict[str, Any]:
        if "merged_with" in given and given.get("profile") in (None, given["merged_with"]):
            raise serializers.ValidationError({"profile": _("Give the other of the two profiles.")})
        return given


class LikelyDoubleSerializer(serializers.Serializer[Any]):
    entries = RecordEntrySerializer(many=True, help_text="The two that may be one fight.")


class JoinEntriesSerializer(DecisionSerializer):
    keep = id_field()
    duplicate = id_field()


class SeparateEntriesSerializer(DecisionSerializer):
    entries = entry_pair_field()


class LikelyDoubles(viewsets.GenericViewSet[RecordEntry]):
    permission_classes = [IsAdminUser]
    queryset = RecordEntry.objects.none()
    serializer_class = LikelyDoubleSerializer

    @extend_schema(parameters=[DoublesQuery], responses=LikelyDoubleSerializer(many=True))
    def list(self, request: Request) -> Response:
        """List the pairs of entries that may count one fight twice, leaving out the caller's own career."""
        asked = read_query(DoublesQuery, request)
        profile = asked.get("profile")
        pairs: Any
        if other := asked.get("merged_with"):
            pairs = [(one.pk, two.pk) for one, two in shared_bouts(asked["profile"], other).suspected]
        else:
            pairs = likely_doubles(profile and profile.pk, leaving_out=own_profile_ids(actor(request)))
        page: Any = self.paginate_queryset(pairs)
        found = [{"entries": pair} for pair in entry_pairs(page)]
        return self.get_paginated_response(self.get_serializer(found, many=True).data)

    @extend_schema(request=JoinEntriesSerializer, responses=DecisionEffectsSerializer)
    @action(["post"], detail=False)
    def join(self, request: Request) -> Response:
        """Make one bout of two entries. The one kept gains the other's evidence and titles."""
        given = read_body(JoinEntriesSerializer, request)
        return self._settle(join_entries, given["keep"], given["duplicate"], preview=given["preview"])

    @extend_schema(request=SeparateEntriesSerializer, responses=DecisionEffectsSerializer)
    @action(["post"], detail=False)
    def separate(self, request: Request) -> Response:
        """Record that two entries are two real bouts, which takes them off the list."""
        given = read_body(SeparateEntriesSerializer, request)
        return self._settle(keep_separate, *given["entries"], preview=given["preview"])

    def _settle(
        self, service: Callable[[User, RecordEntry, RecordEntry], None], *ids: int, preview: bool
    ) -> Response:
        one, other = (get_object_or_404(RecordEntry.objects.live(), pk=pk) for pk in ids)
        decision = partial(service, actor(self.request), one, other)
        effects = effects_of(decision, profile_ids_of([one, other]), preview=preview)
        return Response(DecisionEffectsSerializer({"effects": effects}).data)
