"""The fields on which players and organisers choose decks and terms for the trading game."""

from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from decks.models import CARD_ID_LENGTH
from games.trading.decks.rules import STANDARD
from games.trading.engine.setup import venues
from games.trading.enums import Discipline, RuleSet, Tier

_LONGEST_ID = 18
_LARGEST_PURSE = 500


@extend_schema_field(
    {"anyOf": [{"type": "integer"}, {"type": "string", "enum": [d.value for d in Discipline]}]}
)
class DeckField(serializers.Field[int | Discipline, object, object, Any]):
    def to_internal_value(self, data: object) -> int | Discipline:
        text = str(data)
        if text.isdecimal() and len(text) <= _LONGEST_ID:
            return int(text)
        if text in list(Discipline):
            return Discipline(text)
        raise serializers.ValidationError(f"Give a deck's id, or a starter: {', '.join(Discipline)}.")


class TradingEntry(serializers.Serializer[Any]):
    deck = DeckField(
        required=False,
        help_text="A deck's id, or a discipline for its starter. By default, a starter that suits.",
    )


class TradingTerms(serializers.Serializer[Any]):
    rules = serializers.ChoiceField(
        RuleSet.choices(), required=False, help_text="By default, the deck's own."
    )
    venue = serializers.ChoiceField(
        [venue.id for venue in venues()], required=False, help_text="By default, any with those rules."
    )
    title = serializers.BooleanField(default=False, help_text="Five rounds instead of three.")
    bot_deck = DeckField(
        required=False, help_text="What a bot plays: a published deck's id, or a discipline for its starter."
    )
    bot_fighter = serializers.CharField(
        max_length=CARD_ID_LENGTH,
        required=False,
        help_text="Instead, the id of a Fighter card that a bot plays, with a ready-made deck.",
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if "bot_deck" in attrs and "bot_fighter" in attrs:
            raise serializers.ValidationError({"bot_fighter": _("Give this or bot_deck, but not both.")})
        if "venue" in attrs and attrs["venue"] not in [venue.id for venue in venues(attrs.get("rules"))]:
            raise serializers.ValidationError(
                {"venue": f"It does not use {RuleSet(attrs['rules']).label} rules."}
            )
        return attrs


class TradingEventTerms(serializers.Serializer[Any]):
    rules = serializers.ChoiceField(RuleSet.choices(), default=RuleSet.STRIKING.value, label="Rule set")
    purse = serializers.IntegerField(
        min_value=1,
        max_value=_LARGEST_PURSE,
        default=STANDARD.purse,
        help_text="The most that a deck may cost.",
    )
    top_tier = serializers.ChoiceField(
        Tier.choices(), default=None, allow_null=True, label="Tier cap", help_text="No card may be higher."
    )
    title_final = serializers.BooleanField(default=False, label="The final is a five-round title fight")
