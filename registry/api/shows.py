"""Serves the API's routes for shows, their sheets, and the trust in their promoters."""

from typing import Any

from django.db.models import QuerySet
from django.urls import path
from django.utils import timezone
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import mixins, viewsets
from rest_framework.decorators import action
from rest_framework.generics import get_object_or_404
from rest_framework.parsers import MultiPartParser
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.routers import SimpleRouter
from rest_framework.views import APIView

from accounts.services.lookup import actor, viewer
from common.api.fields import ID
from common.api.json_only import JsonParser
from common.api.requests import read_body, read_query
from common.errors import Refused
from common.front.limits import takes_files
from common.web import rate_limits
from registry.api import show_serializers as shapes
from registry.imports.reading.show_sheet import LIMITS
from registry.models import Organisation, Show, ShowSheet
from registry.services.evidence import file_evidence, link_evidence
from registry.shows import promoting, reviewing
from registry.shows.access import require_promoter, visible_sheets, visible_shows
from registry.shows.posters import headings_of, poster_of, with_results
from registry.shows.previews import preview_of
from registry.uploads.protocol import MAX_BYTES


def _detail_of(show: Show, status: int = 200) -> Response:
    poster = poster_of(show)
    page = {**vars(poster.show), "bouts": poster.bouts, "rises": poster.rises}
    return Response(shapes.ShowDetailSerializer(page).data, status=status)


def _sheet(request: Request, sheet: ShowSheet, status: int = 200) -> Response:
    fresh = ShowSheet.objects.prefetch_related("bouts__corners").get(pk=sheet.pk)
    return Response(shapes.ShowSheetSerializer(fresh, context={"request": request}).data, status=status)


class Shows(viewsets.GenericViewSet[Show]):
    queryset = Show.objects.none()
    serializer_class = shapes.ShowSerializer
    lookup_value_regex = ID

    def get_queryset(self) -> QuerySet[Show]:
        return visible_shows(viewer(self.request))

    @extend_schema(parameters=[shapes.ShowQuerySerializer])
    def list(self, request: Request) -> Response:
        """The shows of verified promoters, and the caller's own, latest first."""
        wanted, today = read_query(shapes.ShowQuerySerializer, request), timezone.localdate()
        shows = with_results(self.get_queryset())
        if "promoter" in wanted:
            shows = shows.filter(promoter=wanted["promoter"])
        if "upcoming" in wanted:
            to_come = shows.filter(date__gt=today).order_by("date", "pk")
            shows = to_come if wanted["upcoming"] else shows.filter(date__lte=today)
        headings = headings_of(self.paginate_queryset(shows) or [])
        return self.get_paginated_response(shapes.ShowSerializer(headings, many=True).data)

    @extend_schema(responses=shapes.ShowDetailSerializer)
    def retrieve(self, request: Request, pk: str) -> Response:
        """One show, with its results or its bill, and whose cards rose."""
        return _detail_of(self.get_object())

    @extend_schema(request=shapes.NewShowSerializer, responses={201: shapes.ShowDetailSerializer})
    def create(self, request: Request) -> Response:
        """List a show, past or upcoming."""
        rate_limits.spend(request, "shows")
        given = read_body(shapes.NewShowSerializer, request)
        promoter = get_object_or_404(Organisation.objects.all(), pk=given.pop("promoter"))
        return _detail_of(promoting.create_show(actor(request), promoter, given), 201)

    @extend_schema(request=shapes.ShowChangesSerializer, responses=shapes.ShowDetailSerializer)
    def partial_update(self, request: Request, pk: str) -> Response:
        """Change a show. Once it has results, a new name, date or place waits for a reviewer."""
        rate_limits.spend(request, "shows")
        show = self.get_object()
        promoting.edit_show(
            actor(request), show, read_body(shapes.ShowChangesSerializer, request, partial=True)
        )
        return _detail_of(show)

    @extend_schema(responses={204: None})
    def destroy(self, request: Request, pk: str) -> Response:
        """Delete a show whose results have never counted."""
        promoting.delete_show(actor(request), self.get_object())
        return Response(status=204)

    @extend_schema(request=shapes.NewShowSheetSerializer, responses={201: shapes.ShowSheetSerializer})
    @action(["post"], detail=True, parser_classes=[JsonParser, MultiPartParser])
    @takes_files(MAX_BYTES + LIMITS.bytes)
    def sheets(self, request: Request, pk: str) -> Response:
        """Start a draft of the bill or the results, from one of `file`, `text` and `bouts`."""
        rate_limits.spend(request, "uploads")
        show, user = self.get_object(), actor(request)
        require_promoter(user, show.promoter)
        given = read_body(shapes.NewShowSheetSerializer, request)
        source = promoting.source_of(given.get("file"), given.get("text", ""), given.get("bouts", ()))
        readers: dict[str, Any] = {"link": link_evidence, "evidence": file_evidence}
        evidence = [read(given[field]) for field, read in readers.items() if field in given]
        return _sheet(request, promoting.start_sheet(user, show, given["kind"], source, evidence), 201)


@extend_schema_view(
    list=extend_schema(parameters=[shapes.SheetQuerySerializer]),
    retrieve=extend_schema(description="One sheet, as it was sent."),
)
class Sheets(mixins.ListModelMixin, mixins.RetrieveModelMixin, viewsets.GenericViewSet[ShowSheet]):
    """The sheets of the caller's shows. A reviewer sees every one that has been sent."""

    permission_classes = [IsAuthenticated]
    queryset = ShowSheet.objects.none()
    serializer_class = shapes.ShowSheetSerializer
    lookup_value_regex = ID

    def get_queryset(self) -> QuerySet[ShowSheet]:
        sheets = visible_sheets(actor(self.request))
        if self.action == "list":
            wanted = read_query(shapes.SheetQuerySerializer, self.request)
            return sheets.filter(**wanted).defer("source").prefetch_related("bouts__corners", "evidence")
        return sheets

    @extend_schema(responses={204: None})
    def destroy(self, request: Request, pk: str) -> Response:
        """Delete a draft, results that still wait, or a bill."""
        promoting.discard(actor(request), self.get_object())
        return Response(status=204)

    @extend_schema(request=shapes.SheetAnswersSerializer, responses=shapes.SheetPreviewSerializer)
    @action(["post"], detail=True)
    def preview(self, request: Request, pk: str) -> Response:
        """Add any answers to a draft, and say how it reads and what it still asks."""
        rate_limits.spend(request, "shows")
        sheet = self.get_object()
        promoting.answer(actor(request), sheet, self._answers())
        return Response(shapes.SheetPreviewSerializer(preview_of(sheet)).data)

    @extend_schema(request=None)
    @action(["post"], detail=True)
    def send(self, request: Request, pk: str) -> Response:
        """Publish a draft bill, or send draft results for review. A trusted promoter's count at once."""
        rate_limits.spend(request, "shows")
        sheet = self.get_object()
        promoting.send(actor(request), sheet)
        return _sheet(request, sheet)

    @extend_schema(request=shapes.SheetAnswersSerializer, responses=shapes.SheetReviewSerializer)
    @action(["post"], detail=True)
    def review(self, request: Request, pk: str) -> Response:
        """Say what approving the results with these answers would do, and change nothing. For reviewers."""
        rate_limits.spend(request, "shows")
        review = reviewing.review_of(actor(request), self.get_object(), self._answers())
        return Response(shapes.SheetReviewSerializer(review).data)

    @extend_schema(request=shapes.SheetAnswersSerializer)
    @action(["post"], detail=True)
    def approve(self, request: Request, pk: str) -> Response:
        """Verify every bout of the results. It is refused while `review` has a question unanswered."""
        sheet = self.get_object()
        reviewing.approve(actor(request), sheet, self._answers())
        return _sheet(request, sheet)

    @extend_schema(request=shapes.SheetReasonSerializer)
    @action(["post"], detail=True)
    def reject(self, request: Request, pk: str) -> Response:
        """Send waiting results back to their promoter."""
        sheet = self.get_object()
        reviewing.send_back(actor(request), sheet, **read_body(shapes.SheetReasonSerializer, request))
        return _sheet(request, sheet)

    @extend_schema(request=shapes.SheetReasonSerializer)
    @action(["post"], detail=True)
    def revoke(self, request: Request, pk: str) -> Response:
        """Take a published sheet off its page, and its results off every record."""
        sheet = self.get_object()
        reviewing.revoke(actor(request), sheet, **read_body(shapes.SheetReasonSerializer, request))
        return _sheet(request, sheet)

    def _answers(self) -> dict[str, str]:
        return dict(read_body(shapes.SheetAnswersSerializer, self.request).get("answers", {}))


class Trust(APIView):
    permission_classes = [IsAuthenticated]

    @extend_schema(responses=shapes.PromoterTrustSerializer)
    def get(self, request: Request, id: int) -> Response:
        """Whether a promoter's results count with no reviewer. For administrators."""
        return self._standing(self._promoter(id))

    @extend_schema(request=shapes.PromoterTrustSerializer, responses=shapes.PromoterTrustSerializer)
    def put(self, request: Request, id: int) -> Response:
        """Trust a promoter, or stop, and perhaps undo all that the trust verified."""
        promoter, given = self._promoter(id), read_body(shapes.PromoterTrustSerializer, request)
        if not given["trusted"]:
            reviewing.distrust(actor(request), promoter, undo=given["undo"], reason=given.get("reason", ""))
        elif given["undo"]:
            raise Refused.about("undo", _("Send `undo` only with `trusted` false."))
        else:
            reviewing.trust(actor(request), promoter)
        return self._standing(promoter)

    def _promoter(self, id: int) -> Organisation:
        reviewing.require_administrator(actor(self.request))
        return get_object_or_404(Organisation.objects.promoters(), pk=id)

    def _standing(self, promoter: Organisation) -> Response:
        standing = {"trusted": promoter.trusted, "shows": reviewing.verified_by_trust(promoter).count()}
        return Response(shapes.PromoterTrustSerializer(standing).data)


router = SimpleRouter()
router.register("shows", Shows, basename="show")
router.register("show-sheets", Sheets, basename="show-sheet")
urlpatterns = [path("promoters/<int:id>/trust/", Trust.as_view()), *router.urls]
