"""The API's route for a player's review of their bout."""

from functools import partial

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.services.lookup import actor
from bouts.api.game_schemas import ReviewField
from bouts.models import BoutReview, BoutReviewStatus
from bouts.review.services import review_of
from bouts.services.access import bout_to_show
from common.web import rate_limits


class BoutReviewSerializer(serializers.Serializer[BoutReview]):
    bout = serializers.IntegerField(source="seat.bout_id")
    seat = serializers.IntegerField(source="seat.number")
    status = serializers.ChoiceField(BoutReviewStatus.choices)
    findings = ReviewField(allow_null=True)


class Review(APIView):
    also_answers = (409,)

    @extend_schema(responses={200: BoutReviewSerializer, 202: BoutReviewSerializer})
    def get(self, request: Request, pk: str) -> Response:
        """Your own review of a finished bout. The first request queues it, and it is 202 while `pending`."""
        user = actor(request)
        review = review_of(user, bout_to_show(int(pk)), partial(rate_limits.spend, request, "reviews"))
        status = 202 if review.status == BoutReviewStatus.PENDING else 200
        return Response(BoutReviewSerializer(review).data, status=status)
