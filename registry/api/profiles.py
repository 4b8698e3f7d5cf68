"""The API for registering and editing profiles, and for their consent and photos."""

from typing import Any

import django_filters
from django.db.models import Q, QuerySet
from django.http import FileResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import mixins, serializers, viewsets
from rest_framework.decorators import action
from rest_framework.parsers import MultiPartParser
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.services.lookup import actor
from common.api.fields import ID, search_field
from common.api.requests import read_body, read_query
from common.front.limits import takes_files
from common.web import rate_limits
from registry.api.serializers import (
    ProfileBriefSerializer,
    ProfileDetailSerializer,
    ProfileSerializer,
    RegistrationSerializer,
)
from registry.models import Profile
from registry.models.profiles import NAME_LENGTH, ProfileQuerySet
from registry.services import claims, profiles
from registry.services.access import managed_places
from registry.services.files import read_upload
from registry.uploads.protocol import MAX_BYTES
from registry.views.private_files import photo_file

_SEARCH = "Part of a name. Case and accents are ignored."


class PhotoSerializer(serializers.Serializer[Any]):
    file = serializers.FileField()


class SearchSerializer(serializers.Serializer[Any]):
    search = search_field(_SEARCH)


class ProfileFilter(django_filters.FilterSet):  # type: ignore[misc]
    search = django_filters.CharFilter(method="named", max_length=NAME_LENGTH, label=_SEARCH)

    class Meta:
        model = Profile
        fields = ["tier", "consent", "identity_verified"]

    def named(self, people: ProfileQuerySet, name: str, text: str) -> ProfileQuerySet:
        return people.search(text)


@extend_schema_view(
    retrieve=extend_schema(
        description="One profile, with what its next tier needs. A gym's manager can ask for its people's."
    )
)
class Profiles(mixins.ListModelMixin, mixins.RetrieveModelMixin, viewsets.GenericViewSet[Profile]):
    """The caller's own profile, private details included. A reviewer sees everybody's."""

    permission_classes = [IsAuthenticated]
    queryset = Profile.objects.none()
    filterset_class = ProfileFilter
    lookup_value_regex = ID

    def get_queryset(self) -> QuerySet[Profile]:
        if getattr(self, "swagger_fake_view", False):
            return Profile.objects.none()
        user = actor(self.request)
        visible = Q(owner=user) | Q(registrant=user)
        if self.action != "list":
            visible |= Q(pk__in=managed_places(user).values("profile"))
        people = Profile.objects.current().filter(Q() if user.is_reviewer else visible)
        return people.prefetch_related("ring_names").order_by("pk")

    def get_serializer_class(self) -> type[ProfileSerializer]:
        return ProfileSerializer if self.action == "list" else ProfileDetailSerializer

    def _show(self, profile: Profile, status: int = 200) -> Response:
        stored = Profile.objects.get(pk=profile.pk)
        return Response(ProfileDetailSerializer(stored, context={"request": self.request}).data, status)

    @extend_schema(request=RegistrationSerializer, responses={201: ProfileDetailSerializer})
    def create(self, request: Request) -> Response:
        """Register oneself. This also makes a claim, to which evidence of identity can be added."""
        claim = claims.register(actor(request), **read_body(RegistrationSerializer, request))
        return self._show(claim.profile, 201)

    @extend_schema(request=ProfileSerializer, responses={201: ProfileDetailSerializer})
    @action(["post"], detail=False)
    def enter(self, request: Request) -> Response:
        """Enter somebody else, who need have no account. For reviewers."""
        details = read_body(ProfileSerializer, request)
        return self._show(profiles.create_profile(actor(request), **details), 201)

    @extend_schema(request=ProfileSerializer)
    def partial_update(self, request: Request, pk: str) -> Response:
        """Change some of a profile's details."""
        profile = self.get_object()
        profiles.update_profile(
            actor(request), profile, **read_body(ProfileSerializer, request, partial=True)
        )
        return self._show(profile)

    @extend_schema(parameters=[SearchSerializer], responses=ProfileBriefSerializer(many=True), filters=False)
    @action(["get"], detail=False)
    def claimable(self, request: Request) -> Response:
        """The profiles that can be claimed."""
        found = claims.claimable().search(read_query(SearchSerializer, request)["search"])
        page = self.paginate_queryset(found.order_by("search_name", "pk"))
        return self.get_paginated_response(ProfileBriefSerializer(page, many=True).data)

    @extend_schema(request=None)
    @action(["post"], detail=True)
    def consent(self, request: Request, pk: str) -> Response:
        """Consent to a card."""
        profiles.give_consent(actor(request), profile := self.get_object())
        return self._show(profile)

    @extend_schema(responses={204: None})
    @consent.mapping.delete
    def withdraw_consent(self, request: Request, pk: str) -> Response:
        """Withdraw consent. This retires the cards and deletes the photo. Results stay."""
        profiles.withdraw_consent(actor(request), self.get_object())
        return Response(status=204)

    @extend_schema(request=PhotoSerializer)
    @action(["put"], detail=True, parser_classes=[MultiPartParser])
    @takes_files(MAX_BYTES)
    def photo(self, request: Request, pk: str) -> Response:
        """Set the photo."""
        rate_limits.spend(request, "uploads")
        profile = self.get_object()
        profiles.set_photo(actor(request), profile, read_upload(read_body(PhotoSerializer, request)["file"]))
        return self._show(profile)

    @extend_schema(responses={(200, "image/jpeg"): OpenApiTypes.BINARY})
    @photo.mapping.get
    def get_photo(self, request: Request, pk: str) -> FileResponse:
        """The photo, whether or not a card is published."""
        return photo_file(actor(request), int(pk))

    @extend_schema(responses={204: None})
    @photo.mapping.delete
    def delete_photo(self, request: Request, pk: str) -> Response:
        """Delete the photo."""
        profiles.set_photo(actor(request), self.get_object(), None)
        return Response(status=204)
