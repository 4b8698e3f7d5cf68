"""The API by which a reviewer decides on a gym or promoter, and on a gym's roster."""

from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers, viewsets
from rest_framework.decorators import action
from rest_framework.permissions import IsAdminUser
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.services.lookup import actor
from common.api.fields import ID, ListField, id_field
from common.api.requests import read_body
from registry.api.organisation_serializers import OrganisationDetailSerializer, OrganisationSerializer
from registry.api.review_serializers import FlagSerializer
from registry.api.serializers import EvidenceSerializer
from registry.models import Membership, Organisation
from registry.organisations import reviewing
from registry.organisations.flags import candidate_flags


class WaitingOrganisationSerializer(OrganisationSerializer):
    consents_waiting = serializers.IntegerField()

    class Meta(OrganisationSerializer.Meta):
        fields = [*OrganisationSerializer.Meta.fields, "consents_waiting"]


class CandidateSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(source="candidate.place.pk")
    version = serializers.CharField(source="candidate.version")
    profile = serializers.IntegerField(source="candidate.place.profile_id")
    name = serializers.CharField(source="candidate.place.profile.name")
    offered_details = serializers.DictField(
        source="candidate.place.offered_details", child=serializers.CharField()
    )
    consent_by = serializers.ChoiceField(Membership.ConsentBy.choices, source="candidate.place.consent_by")
    evidence = EvidenceSerializer(many=True, source="candidate.place.evidence")
    submissions = serializers.ListField(source="candidate.submissions", child=serializers.CharField())
    flags = FlagSerializer(many=True)


class OrganisationReviewSerializer(serializers.Serializer[Any]):
    organisation = OrganisationDetailSerializer()
    version = serializers.CharField()
    people = CandidateSerializer(many=True, help_text=f"The first {reviewing.PEOPLE_A_REVIEW} who wait.")


class SeenPersonSerializer(serializers.Serializer[Any]):
    id = id_field()
    version = serializers.CharField(max_length=40)


class ApproveOrganisationSerializer(serializers.Serializer[Any]):
    version = serializers.CharField(max_length=40, help_text="As it was read, so that a change is noticed.")
    people = ListField(child=SeenPersonSerializer(), max_length=reviewing.PEOPLE_A_REVIEW, required=False)


class RejectOrganisationSerializer(serializers.Serializer[Any]):
    reason = serializers.CharField(max_length=2000)


class SendBackSerializer(RejectOrganisationSerializer):
    people = ListField(child=id_field(), max_length=reviewing.PEOPLE_A_REVIEW, help_text="The ids of places.")


class OrganisationReview(mixins.ListModelMixin, viewsets.GenericViewSet[Organisation]):
    """The gyms and promoters that wait for the caller, oldest first."""

    permission_classes = [IsAdminUser]
    queryset = Organisation.objects.none()
    filterset_fields = ["kind"]
    lookup_value_regex = ID

    def get_queryset(self) -> QuerySet[Organisation]:
        if self.action != "list" or getattr(self, "swagger_fake_view", False):
            return Organisation.objects.all()
        return reviewing.waiting_for(actor(self.request))

    def get_serializer_class(self) -> type[serializers.Serializer[Any]]:
        return WaitingOrganisationSerializer if self.action == "list" else OrganisationReviewSerializer

    def retrieve(self, request: Request, pk: str) -> Response:
        """One gym or promoter, with the people whose consent waits and all that confirming them verifies."""
        organisation = self.get_object()
        candidates = reviewing.candidates_of(organisation)
        people = zip(candidates, candidate_flags(candidates), strict=True)
        shown = {
            "organisation": organisation,
            "version": reviewing.version_of(organisation),
            "people": [{"candidate": candidate, "flags": flags} for candidate, flags in people],
        }
        return Response(self.get_serializer(shown).data)

    @extend_schema(request=ApproveOrganisationSerializer)
    @action(["post"], detail=True)
    def verify(self, request: Request, pk: str) -> Response:
        """Verify it, if it waits, and these people's identity, consent and records: all or none."""
        given = read_body(ApproveOrganisationSerializer, request)
        people = {each["id"]: each["version"] for each in given.get("people", ())}
        reviewing.approve(actor(request), self.get_object(), given["version"], people)
        return self.retrieve(request, pk)

    @extend_schema(request=SendBackSerializer)
    @action(["post"], detail=True, url_path="send-back")
    def send_back(self, request: Request, pk: str) -> Response:
        """Refuse these people's consents, so that the gym must collect them again."""
        given = read_body(SendBackSerializer, request)
        reviewing.send_back(actor(request), self.get_object(), given["people"], given["reason"])
        return self.retrieve(request, pk)

    @extend_schema(request=RejectOrganisationSerializer)
    @action(["post"], detail=True)
    def reject(self, request: Request, pk: str) -> Response:
        """Reject one that waits, or revoke a verified one."""
        reviewing.turn_down(
            actor(request), self.get_object(), **read_body(RejectOrganisationSerializer, request)
        )
        return self.retrieve(request, pk)
