"""The API for each game's rules."""

from typing import Any

from django.urls import reverse
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from bouts.games.hosted import ADAPTERS, adapter_for
from common.web.links import public_url


class HandbookTableSerializer(serializers.Serializer[Any]):
    title = serializers.CharField()
    header = serializers.ListField(child=serializers.CharField())
    rows = serializers.ListField(child=serializers.ListField(child=serializers.CharField()))


class HandbookTopicSerializer(serializers.Serializer[Any]):
    key = serializers.CharField()
    title = serializers.CharField()
    points = serializers.ListField(child=serializers.CharField())
    tables = HandbookTableSerializer(many=True)


class HandbookSerializer(serializers.Serializer[Any]):
    topics = HandbookTopicSerializer(many=True)
    components = serializers.DictField(help_text="The cards or numbers that a new bout would freeze.")
    print = serializers.URLField(help_text="A PDF for playing at a table.")


class Rules(APIView):
    @extend_schema(
        parameters=[OpenApiParameter("game", str, "path", enum=list(ADAPTERS))], responses=HandbookSerializer
    )
    def get(self, request: Request, game: str) -> Response:
        """A game's rules in words and tables, and what it is played with."""
        rules_page, pdf = (
            adapter_for(game).rules_page,
            public_url(reverse("bouts:print_and_play", args=[game])),
        )
        rules = {"topics": rules_page.topics(), "components": rules_page.components(), "print": pdf}
        return Response(HandbookSerializer(rules).data)
