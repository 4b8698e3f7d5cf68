"""The API for printed runs, and for claiming a copy with its printed code."""

from typing import Any

import django_filters
from django.db.models import QuerySet
from django.http import HttpResponse
from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, viewsets
from rest_framework.decorators import action
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.routers import SimpleRouter
from rest_framework.views import APIView

from accounts.services.lookup import actor, viewer
from binders.api.serializers import CopySerializer
from binders.models import PrintedCode, PrintRun, Step
from binders.print_runs import claiming, runs
from binders.print_runs.printing import pdf_reply
from common.api.fields import ID, PageField
from common.api.requests import read_body, read_query
from common.web import rate_limits
from registry.organisations.printing import Layout


class NewPrintRunSerializer(serializers.Serializer[Any]):
    card = serializers.CharField(max_length=60, help_text="The id of a person's card.")
    size = serializers.IntegerField(min_value=1, max_value=runs.MOST_IN_A_RUN)


class PrintRunQuery(serializers.Serializer[Any]):
    layout = serializers.ChoiceField(Layout.choices, default=Layout.HOME)


class PrintRunSerializer(serializers.ModelSerializer[PrintRun]):
    card = serializers.CharField(source="card_id")
    name = serializers.CharField(source="card", help_text="The name on the card.")
    first_serial = serializers.IntegerField()
    last_serial = serializers.IntegerField()
    claimed = serializers.IntegerField()
    unclaimed = serializers.IntegerField(help_text="How many of its codes can still be claimed.")
    mine = serializers.SerializerMethodField(help_text="The caller made it, and so can fetch its PDF.")
    page = PageField()

    class Meta:
        model = PrintRun
        fields = [
            *("id", "card", "name", "size", "first_serial", "last_serial", "claimed", "unclaimed"),
            *("mine", "created_at", "cancelled_at", "page"),
        ]

    def get_mine(self, run: PrintRun) -> bool:
        return run.printed_by_id == actor(self.context["request"]).pk


class PrintedCodeSerializer(serializers.Serializer[PrintedCode]):
    card = serializers.CharField(source="copy.card_id")
    name = serializers.CharField(source="copy.card")
    serial = serializers.IntegerField(source="copy.serial")
    claimed = serializers.SerializerMethodField()

    def get_claimed(self, printed: PrintedCode) -> bool:
        return printed.copy.acquired_by != Step.PRINTED


class PrintRunFilter(django_filters.FilterSet):  # type: ignore[misc]
    card = django_filters.CharFilter(label="The id of a card.", max_length=60)


class PrintRuns(viewsets.ReadOnlyModelViewSet[PrintRun]):
    """The runs that the caller printed, and those of their own card or their gym's, newest first."""

    permission_classes = [IsAuthenticated]
    queryset = PrintRun.objects.none()
    serializer_class = PrintRunSerializer
    filterset_class = PrintRunFilter
    lookup_value_regex = ID

    def get_queryset(self) -> QuerySet[PrintRun]:
        user = viewer(self.request)
        return runs.runs_of(user) if user else PrintRun.objects.none()

    def retrieve(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        """One run, with how many of its cards have been claimed."""
        return super().retrieve(request, *args, **kwargs)

    @extend_schema(request=NewPrintRunSerializer, responses={201: PrintRunSerializer})
    def create(self, request: Request) -> Response:
        """Make a numbered run of a card. For the person on it, or a manager of their verified gym."""
        rate_limits.spend(request, "print_runs")
        given = read_body(NewPrintRunSerializer, request)
        return self._show(runs.print_run(actor(request), given["card"], given["size"]).pk, 201)

    @extend_schema(request=None)
    @action(["post"], detail=True)
    def cancel(self, request: Request, pk: str) -> Response:
        """Stop a run's unclaimed codes. Copies that have been claimed stay where they are."""
        runs.cancel_run(actor(request), int(pk))
        return self._show(int(pk))

    @extend_schema(parameters=[PrintRunQuery], responses={(200, "application/pdf"): OpenApiTypes.BINARY})
    @action(["get"], detail=True, url_path="print")
    def print_cards(self, request: Request, pk: str) -> HttpResponse:
        """A PDF of the run's unclaimed cards, with their codes. For whoever made the run."""
        return pdf_reply(request, int(pk), read_query(PrintRunQuery, request)["layout"])

    def _show(self, pk: int, status: int = 200) -> Response:
        return Response(self.get_serializer(runs.run_for(actor(self.request), pk)).data, status)


class Code(APIView):
    also_answers = [409]

    @extend_schema(responses=PrintedCodeSerializer)
    def get(self, request: Request, code: str) -> Response:
        """Say which copy a printed code is for, without claiming it."""
        rate_limits.spend(request, "codes")
        return Response(PrintedCodeSerializer(claiming.find_code(code)).data)


class Claim(APIView):
    permission_classes = [IsAuthenticated]

    @extend_schema(request=None, responses=CopySerializer)
    def post(self, request: Request, code: str) -> Response:
        """Claim the copy that a printed code is for. Case, spaces, dashes and look-alikes do not matter."""
        rate_limits.spend(request, "codes")
        copy = claiming.claim(actor(request), code)
        return Response(CopySerializer(copy, context={"request": request}).data)


router = SimpleRouter()
router.register("print-runs", PrintRuns)
urlpatterns = [
    *router.urls,
    path("printed-codes/<str:code>/", Code.as_view(), name="printed_code"),
    path("printed-codes/<str:code>/claim/", Claim.as_view(), name="claim_printed_code"),
]
