"""The API's routes for climbing a campaign, and for trying and following the daily bout."""

from datetime import date
from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.services.lookup import actor, viewer
from bouts.api.bouts import bout_reply
from bouts.api.serializers import BoutSerializer
from campaign.api.serializers import (
    CampaignFightSerializer,
    CampaignSerializer,
    DailyResultSerializer,
    DailySerializer,
    NewCampaignSerializer,
)
from campaign.daily import days, results, tries
from campaign.models import Day, Try
from campaign.progress import Progress
from campaign.services import climbing
from common.api.requests import read_body, read_query
from common.web import rate_limits


def _show_campaign(request: Request, status: int = 200) -> Response:
    user = viewer(request)
    return Response(CampaignSerializer(Progress.of(user), context={"user": user}).data, status=status)


def _show_day(request: Request, day: Day) -> Response:
    return Response(DailySerializer(day, context={"user": viewer(request)}).data)


class OwnCampaign(APIView):
    also_answers = (409,)

    @extend_schema(responses=CampaignSerializer)
    def get(self, request: Request) -> Response:
        """The caller's campaign. Until they start one, the ladder of house fighters."""
        return _show_campaign(request)

    @extend_schema(request=NewCampaignSerializer, responses={201: CampaignSerializer})
    def post(self, request: Request) -> Response:
        """Start at the foot of the ladder, leaving any campaign that you had."""
        rate_limits.spend(request, "bouts")
        climbing.start_campaign(actor(request), read_body(NewCampaignSerializer, request)["fighter"])
        return _show_campaign(request, 201)


class NextFight(APIView):
    also_answers = (409,)

    @extend_schema(request=CampaignFightSerializer, responses={201: BoutSerializer})
    def post(self, request: Request) -> Response:
        """Begin your next fight. If one is under way, the reply is that bout."""
        rate_limits.spend(request, "bouts")
        asked = read_body(CampaignFightSerializer, request)
        return bout_reply(request, climbing.next_fight(actor(request), **asked).pk, 201)


class Today(APIView):
    also_answers = (409,)

    @extend_schema(operation_id="dailyToday", responses=DailySerializer)
    def get(self, request: Request) -> Response:
        """Today's bout, with the caller's try and streak."""
        return _show_day(request, days.today())

    @extend_schema(request=None, responses={201: BoutSerializer})
    def post(self, request: Request) -> Response:
        """Begin your one try at today's bout. A second is 409, and a guest's 403."""
        rate_limits.spend(request, "bouts")
        read_body(serializers.Serializer, request)
        return bout_reply(request, tries.start_try(actor(request)).pk, 201)


class OneDay(APIView):
    @extend_schema(responses=DailySerializer)
    def get(self, request: Request, date: date) -> Response:
        """One day's bout, with its seed once the day has ended."""
        return _show_day(request, days.day_of(date))


class ResultQuery(serializers.Serializer[Any]):
    top = serializers.IntegerField(
        default=None, min_value=1, max_value=10_000, help_text="Only those in this place or a better one."
    )


@extend_schema(parameters=[ResultQuery])
class DayResults(generics.ListAPIView[Try]):
    """A day's results, best first."""

    queryset = Try.objects.none()
    serializer_class = DailyResultSerializer
    filter_backends = []

    def get_queryset(self) -> QuerySet[Try]:
        table: QuerySet[Any] = results.table_of(days.day_of(self.kwargs["date"]))
        top = read_query(ResultQuery, self.request)["top"]
        return table.filter(place__lte=top) if top else table
