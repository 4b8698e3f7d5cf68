"""The serializers for copies, packs and sets."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from binders.models import Copy, Pack, Step
from binders.sets import SetKind
from common.api.fields import PageField
from games.trading.enums import Tier


class CopySerializer(serializers.ModelSerializer[Copy]):
    """A numbered copy of a card."""

    card = serializers.CharField(source="card_id")
    name = serializers.CharField(source="card", help_text="The card's name now.")
    tier = serializers.SerializerMethodField(help_text="The card's tier now, or null if it is retired.")
    stamp_tier = serializers.ChoiceField(Tier.choices(), help_text="Its tier when this copy was made.")
    created_at = serializers.DateTimeField(source="made_at")
    owner = serializers.CharField(source="owner.username", allow_null=True)
    showcased = serializers.SerializerMethodField()
    page = PageField()

    class Meta:
        model = Copy
        fields = [
            *("id", "card", "serial", "name", "tier", "stamp_tier", "created_at"),
            *("owner", "acquired_by", "acquired_at", "showcased", "page"),
        ]

    @extend_schema_field(serializers.ChoiceField(Tier.choices(), allow_null=True))
    def get_tier(self, copy: Copy) -> Tier | None:
        return Tier(copy.card.tier) if copy.card.published else None

    def get_showcased(self, copy: Copy) -> bool:
        return copy.showcased_at is not None


class HistoryLineSerializer(serializers.Serializer[Any]):
    at = serializers.DateTimeField()
    step = serializers.ChoiceField(Step.choices)
    serial = serializers.IntegerField(help_text="The copy's number after this step.")
    receiver = serializers.CharField(
        source="receiver.username",
        allow_null=True,
        help_text="Null if it went to nobody, or to a binder that the caller may not see.",
    )


class PackSerializer(serializers.ModelSerializer[Pack]):
    cause = serializers.CharField(help_text="What it was given for. It names the pack to `packs/open/`.")

    class Meta:
        model = Pack
        fields = ["kind", "cause"]


class SetSerializer(serializers.Serializer[Any]):
    kind = serializers.ChoiceField(SetKind.choices, source="set.kind")
    key = serializers.CharField(source="set.key")
    name = serializers.CharField(source="set.name")
    size = serializers.IntegerField()
    held = serializers.IntegerField(help_text="How many of its cards the binder has.")
