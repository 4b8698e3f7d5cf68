"""The API for the lesson."""

from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.services.lookup import actor
from bouts.api.bouts import bout_reply
from bouts.api.serializers import BoutSerializer
from bouts.games.trading.lesson.script import STEPS
from bouts.games.trading.lesson.services import start_lesson
from common.web import rate_limits


class LessonStepSerializer(serializers.Serializer[Any]):
    prompt = serializers.CharField(help_text="The id of the prompt at which it is taught.")
    title = serializers.CharField()
    idea = serializers.CharField()
    cards = serializers.ListField(child=serializers.CharField(), help_text="The ids of the cards to try.")


class LessonSerializer(serializers.Serializer[Any]):
    steps = LessonStepSerializer(many=True)


class Lesson(APIView):
    @extend_schema(operation_id="lessonRetrieve", responses=LessonSerializer)
    def get(self, request: Request) -> Response:
        """What the lesson teaches at each of its prompts."""
        steps = [
            {"prompt": prompt, "title": _(step.title), "idea": _(step.idea), "cards": step.asks}
            for prompt, step in STEPS.items()
        ]
        return Response(LessonSerializer({"steps": steps}).data)

    @extend_schema(request=None, responses={201: BoutSerializer})
    def post(self, request: Request) -> Response:
        """Begin the lesson, or return to the one under way. It is played as any other bout is."""
        learner = actor(request)
        rate_limits.spend(request, "bouts")
        return bout_reply(request, start_lesson(learner).pk, 201)
