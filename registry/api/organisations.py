"""The API for finding, registering and managing gyms and promoters."""

from typing import Any

import django_filters
from django.db.models import QuerySet
from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers, viewsets
from rest_framework.decorators import action
from rest_framework.parsers import MultiPartParser
from rest_framework.permissions import IsAuthenticated, IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.services.lookup import actor, user_named, user_or_404, viewer
from common.api.fields import ID
from common.api.json_only import JsonParser
from common.api.requests import read_body, read_query
from common.front.limits import takes_files
from common.web import rate_limits
from registry.api.organisation_serializers import (
    NewOrganisationSerializer,
    OrganisationDetailSerializer,
    OrganisationDetailsSerializer,
    OrganisationSerializer,
)
from registry.api.profiles import SearchSerializer
from registry.api.serializers import ProfileBriefSerializer
from registry.api.submissions import ProofSerializer
from registry.models import Organisation
from registry.models.organisations import OrganisationQuerySet
from registry.models.profiles import NAME_LENGTH
from registry.models.search_columns import has_words
from registry.organisations import managing
from registry.organisations.access import managed_gym, managed_organisation, organisation_for
from registry.organisations.matching import people_who_typed
from registry.organisations.printing import MOST_CARDS, MOST_COPIES, Layout, cards_of
from registry.public.gyms import people_of
from registry.services.evidence import file_evidence, link_evidence
from registry.uploads.protocol import MAX_BYTES
from registry.views.organisations.printing import pdf_reply


class OrganisationFilter(django_filters.FilterSet):  # type: ignore[misc]
    search = django_filters.CharFilter(
        method="named", max_length=NAME_LENGTH, label="Part of a name or town."
    )

    class Meta:
        model = Organisation
        fields = ["kind"]

    def named(self, rows: OrganisationQuerySet, name: str, text: str) -> OrganisationQuerySet:
        return rows.search(text)


class OrganisationQuery(serializers.Serializer[Any]):
    mine = serializers.BooleanField(
        default=False, help_text="Those that the caller manages, verified or not."
    )


class OrganisationProofSerializer(ProofSerializer):
    statement = serializers.CharField(required=False, max_length=2000)


class ManagerSerializer(serializers.Serializer[Any]):
    username = serializers.CharField(max_length=150)


class GymPrintQuery(serializers.Serializer[Any]):
    cards = serializers.CharField(
        default="", max_length=MOST_CARDS * 30, help_text="Ids with commas between. All of them by default."
    )
    layout = serializers.ChoiceField(Layout.choices, default=Layout.HOME)
    copies = serializers.IntegerField(default=1, min_value=1, max_value=MOST_COPIES, help_text="For `home`.")


class Organisations(mixins.ListModelMixin, viewsets.GenericViewSet[Organisation]):
    permission_classes = [IsAuthenticatedOrReadOnly]
    queryset = Organisation.objects.none()
    serializer_class = OrganisationDetailSerializer
    filterset_class = OrganisationFilter
    lookup_value_regex = ID

    def get_queryset(self) -> QuerySet[Organisation]:
        if getattr(self, "swagger_fake_view", False):
            return Organisation.objects.none()
        if read_query(OrganisationQuery, self.request)["mine"]:
            return Organisation.objects.managed_by(actor(self.request))
        return Organisation.objects.public()

    def get_serializer_class(self) -> type[OrganisationSerializer]:
        return OrganisationSerializer if self.action == "list" else OrganisationDetailSerializer

    def get_object(self) -> Organisation:
        return organisation_for(viewer(self.request), int(self.kwargs["pk"]))

    def _show(self, organisation: Organisation, status: int = 200) -> Response:
        return Response(self.get_serializer(organisation).data, status)

    @extend_schema(parameters=[OrganisationQuery])
    def list(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        """The verified gyms and promoters."""
        return super().list(request, *args, **kwargs)

    def retrieve(self, request: Request, pk: str) -> Response:
        """One gym or promoter. Until it is verified, only its managers and reviewers see it."""
        return self._show(self.get_object())

    @extend_schema(request=NewOrganisationSerializer, responses={201: OrganisationDetailSerializer})
    def create(self, request: Request) -> Response:
        """Register a gym or promoter, and become its manager. It waits for a reviewer."""
        rate_limits.spend(request, "rosters")
        given = read_body(NewOrganisationSerializer, request)
        return self._show(managing.create_organisation(actor(request), **given), 201)

    @extend_schema(request=OrganisationDetailsSerializer)
    def partial_update(self, request: Request, pk: str) -> Response:
        """Change some details. Once it is verified, only a reviewer changes the name and the website."""
        organisation = self.get_object()
        given = read_body(OrganisationDetailsSerializer, request, partial=True)
        managing.update_organisation(actor(request), organisation, **given)
        return self._show(organisation)

    @extend_schema(request=OrganisationProofSerializer)
    @action(["post"], detail=True, parser_classes=[JsonParser, MultiPartParser])
    @takes_files(MAX_BYTES)
    def proof(self, request: Request, pk: str) -> Response:
        """Give the reviewers a statement, a link or a file. One that was turned down goes back to them."""
        rate_limits.spend(request, "uploads")
        organisation = managed_organisation(actor(request), int(pk))
        given = read_body(OrganisationProofSerializer, request)
        statement = given.pop("statement", "")
        readers: dict[str, Any] = {"link": link_evidence, "file": file_evidence}
        evidence = [readers[field](value) for field, value in given.items()]
        managing.add_proof(actor(request), organisation, statement, evidence)
        return self._show(organisation)

    @extend_schema(request=ManagerSerializer)
    @action(["post"], detail=True)
    def managers(self, request: Request, pk: str) -> Response:
        """Appoint a manager."""
        rate_limits.spend(request, "rosters")
        organisation = self.get_object()
        account = user_named(read_body(ManagerSerializer, request)["username"])
        managing.add_manager(actor(request), organisation, account)
        return self._show(organisation)

    @extend_schema(parameters=[SearchSerializer], responses=ProfileBriefSerializer(many=True), filters=False)
    @action(["get"], detail=True)
    def people(self, request: Request, pk: str) -> Response:
        """The public people of a gym. Nobody under 18 is among them."""
        return self._page_of(people_of(self.get_object()))

    @extend_schema(parameters=[SearchSerializer], responses=ProfileBriefSerializer(many=True), filters=False)
    @action(["get"], detail=True, permission_classes=[IsAuthenticated])
    def matches(self, request: Request, pk: str) -> Response:
        """The public profiles that name what may be this gym, and are not on its roster. For its managers."""
        return self._page_of(people_who_typed(managed_gym(actor(request), int(pk))))

    def _page_of(self, people: QuerySet[Any]) -> Response:
        page = self.paginate_queryset(
            people.filter(has_words(read_query(SearchSerializer, self.request)["search"]))
        )
        return self.get_paginated_response(ProfileBriefSerializer(page, many=True).data)

    @extend_schema(
        parameters=[GymPrintQuery], responses={(200, "application/pdf"): OpenApiTypes.BINARY}, filters=False
    )
    @action(["get"], detail=True, url_path="print", permission_classes=[IsAuthenticated])
    def print_cards(self, request: Request, pk: str) -> HttpResponse:
        """A PDF of cards from the roster, fronts and backs. For its managers."""
        gym, asked = managed_gym(actor(request), int(pk)), read_query(GymPrintQuery, request)
        ids = [each.strip() for each in asked["cards"].split(",") if each.strip()]
        return pdf_reply(
            request, gym, ids or [card.pk for card in cards_of(gym)], asked["layout"], asked["copies"]
        )


class OrganisationManager(APIView):
    permission_classes = [IsAuthenticated]

    @extend_schema(responses={204: None})
    def delete(self, request: Request, id: int, username: str) -> Response:
        """Take away a manager, or step down. One that is not verified closes when its last manager goes."""
        managing.remove_manager(actor(request), organisation_for(actor(request), id), user_or_404(username))
        return Response(status=204)
