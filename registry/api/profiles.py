from typing import Any

from django.db.models import Q, QuerySet
from django.http import FileResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import mixins, serializers, viewsets
from rest_framework.decorators import action
from rest_framework.parsers import MultiPartParser
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.lookup import actor
from common.api import validated
from registry.api.serializers import (
    ProfileBriefSerializer,
    ProfileDetailSerializer,
    ProfileSerializer,
    RegistrationSerializer,
)
from registry.models import Profile
from registry.private_files import photo_file
from registry.services import claims, profiles
from registry.services.files import read_upload

ID = r"[0-9]{1,18}"
_SEARCH = OpenApiParameter("search", str, description="Part of a name. Case and accents are ignored.")


class PhotoSerializer(serializers.Serializer[Any]):
    file = serializers.FileField()


class SearchSerializer(serializers.Serializer[Any]):
    search = serializers.CharField(default="", allow_blank=True, max_length=120)


class Profiles(mixins.ListModelMixin, mixins.RetrieveModelMixin, viewsets.GenericViewSet[Profile]):
    """The caller's own profile, private details included. A reviewer sees everybody's."""

    permission_classes = [IsAuthenticated]
    queryset = Profile.objects.none()
    lookup_value_regex = ID

    def get_queryset(self) -> QuerySet[Profile]:
        user = actor(self.request)
        visible = Q() if user.is_reviewer else Q(owner=user) | Q(registrant=user)
        people = Profile.objects.current().filter(visible).search(self._search())
        return people.prefetch_related("ring_names").order_by("pk")

    def get_serializer_class(self) -> type[ProfileSerializer]:
        return ProfileSerializer if self.action == "list" else ProfileDetailSerializer

    def _search(self) -> str:
        return str(validated(SearchSerializer, self.request.query_params)["search"])

    def _show(self, profile: Profile, status: int = 200) -> Response:
        return Response(ProfileDetailSerializer(Profile.objects.get(pk=profile.pk)).data, status)

    @extend_schema(parameters=[_SEARCH])
    def list(self, request: Request) -> Response:
        return super().list(request)

    @extend_schema(request=RegistrationSerializer, responses={201: ProfileDetailSerializer})
    def create(self, request: Request) -> Response:
        """Register oneself. This also makes a claim, to which evidence of identity can be added."""
        claim = claims.register(actor(request), **validated(RegistrationSerializer, request.data))
        return self._show(claim.profile, 201)

    @extend_schema(request=ProfileSerializer, responses={201: ProfileDetailSerializer})
    @action(["post"], detail=False)
    def enter(self, request: Request) -> Response:
        """Enter somebody else, who need have no account. For reviewers."""
        details = validated(ProfileSerializer, request.data)
        return self._show(profiles.create_profile(actor(request), **details), 201)

    @extend_schema(request=ProfileSerializer)
    def partial_update(self, request: Request, pk: str) -> Response:
        profile = self.get_object()
        form = ProfileSerializer(data=request.data, partial=True)
        form.is_valid(raise_exception=True)
        profiles.update_profile(actor(request), profile, **form.validated_data)
        return self._show(profile)

    @extend_schema(parameters=[_SEARCH], responses=ProfileBriefSerializer(many=True))
    @action(["get"], detail=False)
    def claimable(self, request: Request) -> Response:
        """The profiles that can be claimed."""
        page = self.paginate_queryset(claims.claimable().search(self._search()).order_by("search_name", "pk"))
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
        """Retire the cards and delete the photo. Results stay."""
        profiles.withdraw_consent(actor(request), self.get_object())
        return Response(status=204)

    @extend_schema(request=PhotoSerializer)
    @action(["put"], detail=True, parser_classes=[MultiPartParser])
    def photo(self, request: Request, pk: str) -> Response:
        """Set the photo."""
        profile = self.get_object()
        profiles.set_photo(
            actor(request), profile, read_upload(validated(PhotoSerializer, request.data)["file"])
        )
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
