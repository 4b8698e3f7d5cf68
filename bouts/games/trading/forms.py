"""The fields on which players and organisers choose decks and terms for the trading game."""

from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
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
        raise serializers.ValidationError(
            _("Give a deck's id, or a starter: %(starters)s.") % {"starters": ", ".join(Discipline)}
        )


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
                {"venue": _("It does not use %(rules)s rules.") % {"rules": RuleSet(attrs["rules"]).label}}
            )
        return attrs


class TradingEventTerms(serializers.Serializer[Any]):
    rules = serializers.ChoiceField(
        RuleSet.choices(), default=RuleSet.STRIKING.value, label=gettext_lazy("Rule set")
    )
    purse = serializers.IntegerField(
        min_value=1,
        max_value=_LARGEST_PURSE,
        default=STANDARD.purse,
        label=gettext_lazy("Purse"),
        help_text=gettext_lazy("The most that a deck may cost."),
    )
    top_tier = serializers.ChoiceField(
        Tier.choices(),
        default=None,
        allow_null=True,
        label=gettext_lazy("Tier cap"),
        help_text=gettext_lazy("No card may be higher."),
    )
    title_final = serializers.BooleanField(
        default=False, label=gettext_lazy("The final is a five-round title fight")
    )
