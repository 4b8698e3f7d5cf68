"""The shapes of a comparison of two fighters in the API."""

from typing import Any

from rest_framework import serializers

from registry.api.public_serializers import PublicBoutSerializer, PublicFighterSerializer, WinsBySerializer
from registry.public.comparisons import MOST_BOUTS_WITH_EACH, MOST_MEETINGS, MOST_OPPONENTS

_BY_NAME = "A record has only a typed name, which could be a namesake's."


class ComparedFighterSerializer(serializers.Serializer[Any]):
    fighter = PublicFighterSerializer(source="profile")
    wins_by = WinsBySerializer()
    titles = serializers.IntegerField()


class MeetingSerializer(serializers.Serializer[Any]):
    fighter = serializers.IntegerField(source="told_by.pk", help_text="The bout is from their side.")
    bout = PublicBoutSerializer()
    by_name = serializers.BooleanField(help_text=_BY_NAME)


class CommonOpponentSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    id = serializers.IntegerField(allow_null=True, help_text="If they are listed.")
    by_name = serializers.BooleanField(help_text=_BY_NAME)
    red = PublicBoutSerializer(many=True, help_text=f"At most {MOST_BOUTS_WITH_EACH}.")
    blue = PublicBoutSerializer(many=True, help_text=f"At most {MOST_BOUTS_WITH_EACH}.")


class ComparisonSerializer(serializers.Serializer[Any]):
    red = ComparedFighterSerializer(help_text="The first in the address.")
    blue = ComparedFighterSerializer()
    meetings = MeetingSerializer(many=True, help_text=f"The latest {MOST_MEETINGS}, newest first.")
    common_opponents = CommonOpponentSerializer(
        many=True, help_text=f"The {MOST_OPPONENTS} whom the red corner met most recently."
    )
    common_opponent_count = serializers.IntegerField()
