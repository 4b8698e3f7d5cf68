from dataclasses import asdict
from typing import Any

from django.urls import reverse
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from common.links import absolute
from games.trading.rulebook import rulebook
from games.trading.tuning import tuning


class RulesTableSerializer(serializers.Serializer[Any]):
    title = serializers.CharField()
    header = serializers.ListField(child=serializers.CharField())
    rows = serializers.ListField(child=serializers.ListField(child=serializers.CharField()))


class RulesTopicSerializer(serializers.Serializer[Any]):
    key = serializers.CharField()
    title = serializers.CharField()
    points = serializers.ListField(child=serializers.CharField())
    tables = RulesTableSerializer(many=True)


class TradingRulebookSerializer(serializers.Serializer[Any]):
    topics = RulesTopicSerializer(many=True)
    tuning = serializers.DictField(child=serializers.IntegerField(), help_text="The numbers that bouts use.")
    print = serializers.URLField(help_text="A PDF of the rules, to keep at the table.")


class TradingRulebook(APIView):
    @extend_schema(responses=TradingRulebookSerializer)
    def get(self, request: Request) -> Response:
        """The rules of the trading card game, in words, tables and numbers."""
        pdf = absolute(reverse("decks:reference"))
        rules = {"topics": rulebook(tuning()), "tuning": asdict(tuning()), "print": pdf}
        return Response(TradingRulebookSerializer(rules).data)
