"""The API by which a gym's managers keep its roster, one person at a time or from a spreadsheet."""

from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema, extend_schema_view
from rest_framework import serializers, viewsets
from rest_framework.decorators import action
from rest_framework.parsers import MultiPartParser
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.services.lookup import actor
from common.api.fields import ID, DictField, ListField, id_field
from common.api.json_only import JsonParser
from common.api.requests import read_body
from common.front.limits import takes_files
from common.web import rate_limits
from registry.api.organisation_serializers import (
    NewcomerSerializer,
    RosterGuardianSerializer,
    RosterLineSerializer,
    RosterPersonSerializer,
    guardian_in,
)
from registry.api.sheet_serializers import (
    SheetColumnSerializer,
    SheetQuestionSerializer,
    SheetRemarkSerializer,
)
from registry.models import AttestedBlock, Membership, Organisation, RosterSheet
from registry.organisations import consenting, leaving, rosters
from registry.organisations.access import managed_gym
from registry.organisations.sheets import uploading
from registry.organisations.sheets.planning import PlannedPerson, plan_sheet
from registry.organisations.sheets.reading import LIMITS
from registry.organisations.stages import lines_for
from registry.services.evidence import file_evidence
from registry.uploads.protocol import MAX_BYTES
from tabular import ENCODINGS

_GYM = OpenApiParameter("id", OpenApiTypes.INT, OpenApiParameter.PATH, description="The gym's id.")
_of_place = extend_schema(parameters=[OpenApiParameter("place_id", OpenApiTypes.INT, OpenApiParameter.PATH)])
_of_sheet = extend_schema(parameters=[OpenApiParameter("sheet_id", OpenApiTypes.INT, OpenApiParameter.PATH)])


class SignedFormSerializer(RosterGuardianSerializer):
    people = ListField(child=id_field(), max_length=rosters.MOST_PLACES, help_text="The ids of their places.")
    file = serializers.FileField(help_text="A photo or PDF of what they signed.")


class NewRosterSheetSerializer(serializers.Serializer[Any]):
    file = serializers.FileField(required=False, help_text="Sent as a multipart form.")
    text = serializers.CharField(default="", trim_whitespace=False, help_text="A table, in place of a file.")
    encoding = serializers.ChoiceField(ENCODINGS, required=False)


class RosterSheetAnswersSerializer(serializers.Serializer[Any]):
    answers = DictField(
        child=serializers.CharField(max_length=255, allow_blank=True),
        max_length=uploading.MOST_ANSWERS,
        help_text="By the `key` of a question or a column. An empty answer takes an earlier one back.",
    )


class RosterSheetPhotoSerializer(serializers.Serializer[Any]):
    file = serializers.FileField(help_text="Its name is the person's, or the one in the Photo column.")


class RosterSheetPersonSerializer(serializers.Serializer[PlannedPerson]):
    line = serializers.IntegerField()
    details = RosterPersonSerializer(source="person.details")
    record = serializers.CharField(source="person.block.record", allow_null=True)
    role = serializers.CharField(source="person.role")
    profile = serializers.IntegerField(
        source="person.same_as.pk", allow_null=True, help_text="To be invited."
    )
    photo = serializers.CharField(source="photo.source_name", allow_null=True)


class RosterSheetSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    columns = SheetColumnSerializer(many=True, source="plan.columns")
    people = RosterSheetPersonSerializer(many=True, source="plan.people")
    questions = SheetQuestionSerializer(many=True, source="plan.findings.asked")
    skipped = SheetRemarkSerializer(many=True, source="plan.findings.skipped")
    warnings = SheetRemarkSerializer(many=True, source="plan.findings.warnings")
    errors = SheetRemarkSerializer(  # type: ignore[assignment]
        many=True, source="plan.findings.errors", help_text="Any one of these stops the whole sheet."
    )


class RosterAddedSerializer(serializers.Serializer[Any]):
    added = RosterLineSerializer(many=True)


class _OfGym(viewsets.GenericViewSet[Any]):
    permission_classes = [IsAuthenticated]
    lookup_value_regex = ID

    def gym(self) -> Organisation:
        return managed_gym(actor(self.request), int(self.kwargs["id"]))


@extend_schema(parameters=[_GYM])
@extend_schema_view(retrieve=_of_place, destroy=_of_place, admit=_of_place)
class Roster(_OfGym):
    queryset = Membership.objects.none()
    serializer_class = RosterLineSerializer
    filterset_fields = ["status"]
    lookup_url_kwarg = "place_id"

    def _places(self) -> QuerySet[Membership]:
        return self.gym().memberships.open().select_related("profile").order_by("profile__search_name", "pk")

    def _place(self, place_id: int | str) -> Membership:
        return get_object_or_404(self._places(), pk=place_id)

    def _show(self, place_id: int | str, status: int = 200) -> Response:
        [line] = lines_for([self._place(place_id)])
        return Response(RosterLineSerializer(line).data, status)

    def list(self, request: Request, id: str) -> Response:
        """Everybody on the roster or waiting to be, and how far each is from a card."""
        lines = lines_for(self.paginate_queryset(self.filter_queryset(self._places())) or [])
        return self.get_paginated_response(RosterLineSerializer(lines, many=True).data)  # type: ignore[arg-type]

    def retrieve(self, request: Request, id: str, place_id: str) -> Response:
        """One place on the roster."""
        return self._show(place_id)

    @extend_schema(request=NewcomerSerializer, responses={201: RosterLineSerializer})
    def create(self, request: Request, id: str) -> Response:
        """Add somebody. If they may have a profile already, this answers 409 and lists the matches."""
        managed, given = self.gym(), read_body(NewcomerSerializer, request)
        rate_limits.spend(request, "rosters")
        person = rosters.Newcomer(
            {field: given[field] for field in rosters.PERSON_DETAILS if field in given},
            block=AttestedBlock(**given["record"]) if "record" in given else None,
            role=given.get("role", ""),
            same_as=given.get("profile"),
        )
        return self._show(rosters.add_person(actor(request), managed, person, is_new=given["is_new"]).pk, 201)

    def destroy(self, request: Request, id: str, place_id: str) -> Response:
        """Take somebody off the roster, cancel an invitation or turn down a request."""
        leaving.remove(actor(request), self._place(place_id))
        return Response(status=204)

    @extend_schema(request=None)
    @action(["post"], detail=True)
    def admit(self, request: Request, id: str, place_id: str) -> Response:
        """Accept somebody who has asked to join."""
        rosters.admit(actor(request), self._place(place_id))
        return self._show(place_id)

    @extend_schema(request=SignedFormSerializer, responses={204: None})
    @action(["post"], detail=False, url_path="signed-forms", parser_classes=[MultiPartParser])
    @takes_files(MAX_BYTES)
    def signed_forms(self, request: Request, id: str) -> Response:
        """Send the consent that several adults signed, or that one child's guardian did."""
        managed, given = self.gym(), read_body(SignedFormSerializer, request)
        rate_limits.spend(request, "uploads")
        form = file_evidence(given["file"])
        consenting.record_signed_form(actor(request), managed, given["people"], form, guardian_in(given))
        return Response(status=204)


@extend_schema(parameters=[_GYM])
@extend_schema_view(
    retrieve=_of_sheet, partial_update=_of_sheet, destroy=_of_sheet, photos=_of_sheet, confirm=_of_sheet
)
class RosterSheets(_OfGym):
    queryset = RosterSheet.objects.none()
    serializer_class = RosterSheetSerializer
    lookup_url_kwarg = "sheet_id"
    parser_classes = [JsonParser, MultiPartParser]

    def get_object(self) -> RosterSheet:
        return get_object_or_404(
            uploading.sheets_of(actor(self.request), self.gym()), pk=self.kwargs["sheet_id"]
        )

    def _show(self, sheet: RosterSheet, status: int = 200) -> Response:
        return Response(RosterSheetSerializer({"id": sheet.pk, "plan": plan_sheet(sheet)}).data, status)

    @extend_schema(request=NewRosterSheetSerializer, responses={201: RosterSheetSerializer})
    @takes_files(LIMITS.bytes)
    def create(self, request: Request, id: str) -> Response:
        """Send a spreadsheet of people, and get its preview. Nobody is added yet."""
        managed, given = self.gym(), read_body(NewRosterSheetSerializer, request)
        rate_limits.spend(request, "imports")
        source = given.get("file"), given["text"], given.get("encoding", "")
        return self._show(uploading.start(actor(request), managed, *source), 201)

    def retrieve(self, request: Request, id: str, sheet_id: str) -> Response:
        """The preview, for whoever sent the spreadsheet."""
        return self._show(self.get_object())

    @extend_schema(request=RosterSheetAnswersSerializer)
    def partial_update(self, request: Request, id: str, sheet_id: str) -> Response:
        """Answer questions, or say what a column means."""
        rate_limits.spend(request, "rosters")
        uploading.answer(
            sheet := self.get_object(), read_body(RosterSheetAnswersSerializer, request)["answers"]
        )
        return self._show(sheet)

    def destroy(self, request: Request, id: str, sheet_id: str) -> Response:
        """Discard the spreadsheet and its photos."""
        uploading.discard(self.get_object())
        return Response(status=204)

    @extend_schema(request={"multipart/form-data": RosterSheetPhotoSerializer})
    @action(["post"], detail=True)
    @takes_files(MAX_BYTES)
    def photos(self, request: Request, id: str, sheet_id: str) -> Response:
        """Add a photo. One that cannot be read is among the preview's warnings."""
        rate_limits.spend(request, "uploads")
        uploading.add_photos(
            sheet := self.get_object(), [read_body(RosterSheetPhotoSerializer, request)["file"]]
        )
        return self._show(sheet)

    @extend_schema(request=None, responses=RosterAddedSerializer)
    @action(["post"], detail=True)
    def confirm(self, request: Request, id: str, sheet_id: str) -> Response:
        """Add everybody in the preview, or nobody if it has errors."""
        return Response(
            RosterAddedSerializer({"added": lines_for(uploading.confirm(self.get_object()))}).data
        )
