from typing import Any

from django.urls import reverse
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from bouts.hosting.hosted import HANDBOOKS
from common.links import absolute


class HandbookTopicSerializer(serializers.Serializer[Any]):
    key = serializers.CharField()
    title = serializers.CharField()
    points = serializers.ListField(child=serializers.CharField())


class HandbookSerializer(serializers.Serializer[Any]):
    topics = HandbookTopicSerializer(many=True)
    components = serializers.DictField(help_text="The cards, as a new bout would freeze them.")
    print = serializers.URLField(help_text="A PDF of the rules and every card.")


class Rules(APIView):
    game = ""

    @extend_schema(responses=HandbookSerializer)
    def get(self, request: Request) -> Response:
        """A game's rules in words, and its cards."""
        handbook, pdf = HANDBOOKS[self.game], absolute(reverse(f"bouts:{self.game}_pdf"))
        rules = {"topics": handbook.topics, "components": handbook.components(), "print": pdf}
        return Response(HandbookSerializer(rules).data)
