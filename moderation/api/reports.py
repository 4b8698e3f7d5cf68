"""The API for sending a report, and for the moderators' queue of them."""

from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.permissions import AllowAny, IsAdminUser
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.services.lookup import actor, viewer
from common.api.requests import read_body
from common.web import rate_limits
from moderation.api.subjects import AboutSubjects, AboutSubjectSerializer, SubjectRequest
from moderation.models import CONTACT_LENGTH, TEXT_LENGTH, Report, ReportStatus
from moderation.services import reports
from moderation.subjects.lookup import id_of, public_subject


class NewReportSerializer(SubjectRequest):
    reason = serializers.CharField(max_length=TEXT_LENGTH, help_text="What is wrong.")
    removal = serializers.BooleanField(
        default=False,
        help_text="The sender is the person on this profile, or their guardian, and wants it removed.",
    )
    contact = serializers.CharField(
        max_length=CONTACT_LENGTH,
        default="",
        allow_blank=True,
        help_text="An email address or phone number. A request for removal needs one, if it has no account.",
    )


class ReportSerializer(AboutSubjectSerializer):
    removal = serializers.BooleanField()
    contact = serializers.CharField()
    reporter = serializers.CharField(source="reporter.username", allow_null=True)
    status = serializers.ChoiceField(ReportStatus.choices)
    closed_at = serializers.DateTimeField(allow_null=True)


class CloseReportSerializer(serializers.Serializer[Any]):
    acted_on = serializers.BooleanField(default=False, help_text="Otherwise it is dismissed.")


class Reports(AboutSubjects):
    """The reports, with requests for removal first and then the oldest. For moderators."""

    queryset = Report.objects.none()
    serializer_class = ReportSerializer
    filterset_fields = ["status", "kind", "removal"]

    def get_permissions(self) -> list[Any]:
        return [AllowAny() if self.action == "create" else IsAdminUser()]

    def get_queryset(self) -> QuerySet[Report]:
        user = viewer(self.request)
        return reports.reports_for(user) if user else Report.objects.none()

    @extend_schema(request=NewReportSerializer, responses={201: ReportSerializer})
    def create(self, request: Request) -> Response:
        """Report something public, or ask for one's own profile to be removed. This needs no account."""
        rate_limits.spend(request, "reports")
        given = read_body(NewReportSerializer, request)
        kind = given.pop("kind")
        subject = public_subject(kind, id_of(kind, given.pop("subject")))
        return self.show(reports.file_report(viewer(request), subject, **given), 201)

    @extend_schema(request=CloseReportSerializer)
    @action(["post"], detail=True)
    def close(self, request: Request, pk: str) -> Response:
        """Close a report without a measure. Taking a measure closes the reports that it answers."""
        acted_on, report = read_body(CloseReportSerializer, request)["acted_on"], self.get_object()
        reports.close_report(
            actor(request), report, ReportStatus.ACTED_ON if acted_on else ReportStatus.DISMISSED
        )
        return self.show(report)
