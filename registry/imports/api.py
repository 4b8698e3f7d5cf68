from dataclasses import replace
from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponse
from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers, viewsets
from rest_framework.decorators import action
from rest_framework.negotiation import BaseContentNegotiation
from rest_framework.parsers import MultiPartParser
from rest_framework.permissions import IsAuthenticated
from rest_framework.renderers import JSONRenderer
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.routers import SimpleRouter
from rest_framework.views import APIView

from accounts.lookup import actor, viewer
from common.parsers import JsonParser
from games.trading.words import Discipline
from registry.imports import jobs
from registry.imports.exports import export_record
from registry.imports.findings import Options
from registry.imports.reports import ImportReport
from registry.models import ImportJob
from registry.words import BoutClass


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
    answers = serializers.DictField(
        child=serializers.CharField(allow_blank=True, max_length=100),
        required=False,
        help_text="By the `key` of each of the report's questions and columns. An empty one is taken back.",
    )
    verify = serializers.BooleanField(required=False, help_text="Vouch for the bouts. For reviewers.")

    def validate_answers(self, answers: dict[str, str]) -> dict[str, str]:
        if not all(key.isprintable() and len(key) <= 250 for key in answers):
            raise serializers.ValidationError("Use the keys that the report gives.")
        return answers

    def applied_to(self, options: Options) -> Options:
        return replace(
            options, **{name: value for name, value in self.validated_data.items() if hasattr(options, name)}
        )


class NewImportSerializer(ImportOptionsSerializer):
    file = serializers.FileField(required=False, help_text="CSV, TSV, XLSX, JSON or HTML, as multipart.")
    text = serializers.CharField(required=False, trim_whitespace=False, help_text="Instead of a file.")


class ImportSerializer(serializers.ModelSerializer[ImportJob]):
    state = serializers.CharField(help_text=f"One of {', '.join(ImportJob.State.values)}.")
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
            "state",
            "percent",
            "options",
            "verify",
            "report",
            "totals",
            "created_at",
        ]

    def get_report(self, job: ImportJob) -> ImportReport | None:
        report: ImportReport | None = job.report
        return None if job.is_working else report


class Imports(mixins.ListModelMixin, mixins.RetrieveModelMixin, viewsets.GenericViewSet[ImportJob]):
    """The caller's imports of the last week. Poll one until its `state` is `ready` or `done`."""

    permission_classes = [IsAuthenticated]
    parser_classes = [JsonParser, MultiPartParser]
    queryset = ImportJob.objects.none()
    serializer_class = ImportSerializer
    lookup_value_regex = "[0-9]{1,18}"

    def get_queryset(self) -> QuerySet[ImportJob]:
        return ImportJob.objects.filter(owner_id=self.request.user.pk or 0)

    @extend_schema(request=NewImportSerializer, responses={202: ImportSerializer})
    def create(self, request: Request) -> Response:
        """Upload a file or text for a preview. Nothing is imported until it is confirmed."""
        form = NewImportSerializer(data=request.data)
        form.is_valid(raise_exception=True)
        given = form.validated_data
        job = jobs.start(
            actor(request),
            given.get("file"),
            given.get("text", ""),
            form.applied_to(Options()),
            verify=given.get("verify", False),
        )
        return Response(ImportSerializer(job).data, status=202)

    @extend_schema(request=ImportOptionsSerializer, responses={202: ImportSerializer})
    def partial_update(self, request: Request, pk: str) -> Response:
        """Change options, map columns or answer questions, for a new preview."""
        job, form = self.get_object(), ImportOptionsSerializer(data=request.data, partial=True)
        form.is_valid(raise_exception=True)
        jobs.adjust(
            job, form.applied_to(jobs.options_of(job)), verify=form.validated_data.get("verify", job.verify)
        )
        return Response(ImportSerializer(job).data, status=202)

    @extend_schema(request=None, responses={202: ImportSerializer})
    @action(["post"], detail=True)
    def confirm(self, request: Request, pk: str) -> Response:
        """Import what the preview showed."""
        job = self.get_object()
        jobs.confirm(job)
        return Response(ImportSerializer(job).data, status=202)

    @extend_schema(responses={204: None})
    def destroy(self, request: Request, pk: str) -> Response:
        """Forget the upload, and call it off if it is under way. Bouts that were imported stay."""
        jobs.discard(self.get_object())
        return Response(status=204)


class _AnyAccept(BaseContentNegotiation):
    """The address decides a download's format, and a refusal is always JSON."""

    def select_renderer(self, request: Request, renderers: Any, format_suffix: str | None = None) -> Any:
        return JSONRenderer(), JSONRenderer.media_type


class RecordCsv(APIView):
    content_negotiation_class = _AnyAccept

    @extend_schema(operation_id="fighters_record_csv", responses={(200, "text/csv"): OpenApiTypes.STR})
    def get(self, request: Request, id: int) -> HttpResponse:
        """A fighter's verified bouts. The fighter and reviewers also get those that wait for review."""
        return export_record(viewer(request), id, "csv")


class RecordJson(APIView):
    @extend_schema(operation_id="fighters_record_json", responses=OpenApiTypes.OBJECT)
    def get(self, request: Request, id: int) -> HttpResponse:
        """The same as `fighter` and `bouts`, a list of objects with the CSV's columns."""
        return export_record(viewer(request), id, "json")


router = SimpleRouter()
router.register("imports", Imports, basename="import")
urlpatterns = [
    path("fighters/<int:id>/record.csv", RecordCsv.as_view()),
    path("fighters/<int:id>/record.json", RecordJson.as_view()),
    *router.urls,
]
