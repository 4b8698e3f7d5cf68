"""Serves the API's routes that import and export fight records."""

from dataclasses import replace
from typing import Any, cast

import django_filters
from django.db.models import QuerySet
from django.http import HttpResponse
from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import mixins, serializers, viewsets
from rest_framework.decorators import action
from rest_framework.generics import get_object_or_404
from rest_framework.parsers import MultiPartParser
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.routers import SimpleRouter
from rest_framework.views import APIView

from accounts.services.lookup import actor, viewer
from common.api.fields import ID, DictField
from common.api.json_only import JsonParser
from common.api.requests import read_body
from common.front.limits import takes_files
from common.web import rate_limits
from games.trading.enums import Discipline
from registry.enums import BoutClass
from registry.imports.exports import export_record
from registry.imports.findings import Options
from registry.imports.reading.records_file import LIMITS
from registry.imports.reporting.report import ImportReport, with_missing_fields
from registry.imports.reporting.row_list import RowStatus
from registry.imports.reporting.stored_rows import StoredRows
from registry.models import ImportJob
from registry.services import import_jobs

STATUSES = ImportJob.Status.choices

MOST_ANSWERS = 20_000


class ImportOptionsSerializer(serializers.Serializer[Any]):
    fighter = serializers.CharField(
        required=False,
        allow_blank=True,
        max_length=150,
        help_text="Whose career it is: a name, or a profile's id. A member's import is always their own.",
    )
    discipline = serializers.ChoiceField(Discipline.choices(), required=False, allow_blank=True)
    bout_class = serializers.ChoiceField(BoutClass.choices, required=False, allow_blank=True)
    encoding = serializers.CharField(required=False, allow_blank=True, max_length=30)
    answers = DictField(
        child=serializers.CharField(allow_blank=True, max_length=100),
        max_length=MOST_ANSWERS,
        required=False,
        help_text="By the `key` of each of the report's questions, columns, results and methods. "
        "An empty one is taken back.",
    )
    verify = serializers.BooleanField(required=False, help_text="Vouch for the bouts. For reviewers.")

    def validate_answers(self, answers: dict[str, str]) -> dict[str, str]:
        if not all(key.isprintable() and len(key) <= 250 for key in answers):
            raise serializers.ValidationError("Use the keys that the report gives.")
        return answers


def _applied(given: dict[str, Any], options: Options) -> Options:
    """Return the options with the changes that a request gives."""
    return replace(options, **{name: value for name, value in given.items() if hasattr(options, name)})


class NewImportSerializer(ImportOptionsSerializer):
    file = serializers.FileField(required=False, help_text="CSV, TSV, XLSX, JSON or HTML, as multipart.")
    text = serializers.CharField(required=False, trim_whitespace=False, help_text="Instead of a file.")


class ImportSerializer(serializers.ModelSerializer[ImportJob]):
    status = serializers.ChoiceField(STATUSES)
    options = serializers.DictField()
    report = serializers.SerializerMethodField(help_text="Each list holds at most 1,000 items.")
    totals = serializers.DictField(
        child=serializers.IntegerField(), help_text="The full length of each list."
    )

    class Meta:
        model = ImportJob
        fields = [
            "id",
            "source_name",
            "status",
            "percent",
            "options",
            "verify",
            "report",
            "totals",
            "created_at",
        ]

    def get_report(self, job: ImportJob) -> ImportReport | None:
        return None if job.is_working or job.report is None else with_missing_fields(job.report)


class ImportRowSerializer(serializers.Serializer[Any]):
    line = serializers.IntegerField()
    status = serializers.CharField(help_text=f"One of {', '.join(RowStatus.values)}.")
    date = serializers.CharField()
    fighter = serializers.CharField()
    opponent = serializers.CharField()
    result = serializers.CharField()
    method = serializers.CharField(help_text="As the file words it.")
    method_group = serializers.CharField(help_text="What that was understood as.")
    round = serializers.IntegerField(allow_null=True)
    time = serializers.CharField()
    event = serializers.CharField()
    remarks = serializers.ListField(child=serializers.CharField())
    text = serializers.CharField(help_text="The start of a row that gave no bout.")


class RowFilterSerializer(serializers.Serializer[Any]):
    status = serializers.ChoiceField(RowStatus.choices, required=False)


class ImportFilter(django_filters.FilterSet):  # type: ignore[misc]
    status = django_filters.ChoiceFilter(choices=STATUSES)


@extend_schema_view(
    retrieve=extend_schema(description="One import. Poll it until its `status` is `ready` or `done`.")
)
class Imports(mixins.ListModelMixin, mixins.RetrieveModelMixin, viewsets.GenericViewSet[ImportJob]):
    """The caller's imports of the last week."""

    permission_classes = [IsAuthenticated]
    parser_classes = [JsonParser, MultiPartParser]
    queryset = ImportJob.objects.none()
    serializer_class = ImportSerializer
    filterset_class = ImportFilter
    lookup_value_regex = ID

    def get_queryset(self) -> QuerySet[ImportJob]:
        return ImportJob.objects.filter(owner_id=self.request.user.pk or 0)

    @extend_schema(request=NewImportSerializer, responses={201: ImportSerializer})
    @takes_files(LIMITS.bytes)
    def create(self, request: Request) -> Response:
        """Upload a file or text for a preview. Nothing is imported until it is confirmed."""
        rate_limits.spend(request, "imports")
        given = read_body(NewImportSerializer, request)
        job = import_jobs.start(
            actor(request),
            given.get("file"),
            given.get("text", ""),
            _applied(given, Options()),
            verify=given.get("verify", False),
        )
        return Response(ImportSerializer(job).data, status=201)

    @extend_schema(request=ImportOptionsSerializer, responses={202: ImportSerializer})
    def partial_update(self, request: Request, pk: str) -> Response:
        """Change options, map columns or answer questions, for a new preview."""
        rate_limits.spend(request, "imports")
        job, given = self.get_object(), read_body(ImportOptionsSerializer, request, partial=True)
        import_jobs.adjust(
            job, _applied(given, import_jobs.options_of(job)), verify=given.get("verify", job.verify)
        )
        return Response(ImportSerializer(job).data, status=202)

    @extend_schema(request=None, responses={202: ImportSerializer})
    @action(["post"], detail=True)
    def confirm(self, request: Request, pk: str) -> Response:
        """Import what the preview showed."""
        job = self.get_object()
        import_jobs.confirm(job)
        return Response(ImportSerializer(job).data, status=202)

    @extend_schema(responses=ImportRowSerializer(many=True), parameters=[RowFilterSerializer], filters=False)
    @action(["get"], detail=True)
    def rows(self, request: Request, pk: str) -> Response:
        """Every row of a `ready` preview, with how it was read and what would become of it."""
        # Not `get_object`, which would apply the rows' `status` to the imports.
        job = get_object_or_404(self.get_queryset(), pk=pk)
        wanted = RowFilterSerializer(data=request.query_params)
        wanted.is_valid(raise_exception=True)
        rows = StoredRows(job, wanted.validated_data.get("status", ""))
        page = self.paginate_queryset(cast(QuerySet[Any], rows))
        return self.get_paginated_response(ImportRowSerializer(page, many=True).data)

    @extend_schema(responses={204: None})
    def destroy(self, request: Request, pk: str) -> Response:
        """Forget the upload, and call it off if it is under way. Bouts that were imported stay."""
        import_jobs.discard(self.get_object())
        return Response(status=204)


class RecordJson(APIView):
    @extend_schema(responses=OpenApiTypes.OBJECT)
    def get(self, request: Request, id: int) -> HttpResponse:
        """A fighter's bouts, as a file that imports again. They and reviewers also get those that wait."""
        rate_limits.spend(request, "exports")
        return export_record(viewer(request), id, "json")


class RecordCsv(APIView):
    @extend_schema(responses={(200, "text/csv"): OpenApiTypes.STR})
    def get(self, request: Request, id: int) -> HttpResponse:
        """A fighter's bouts, as CSV that imports again. They and reviewers also get those that wait."""
        rate_limits.spend(request, "exports")
        return export_record(viewer(request), id, "csv")


router = SimpleRouter()
router.register("imports", Imports, basename="import")
urlpatterns = [
    path("fighters/<int:id>/export/bouts/", RecordCsv.as_view()),
    path("fighters/<int:id>/export/", RecordJson.as_view()),
    *router.urls,
]
