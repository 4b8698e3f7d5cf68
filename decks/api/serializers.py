"""The shapes of decks, and of requests about them, in the API."""

from collections.abc import Iterable
from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from common.api.fields import ListField
from decks.models import CARD_ID_LENGTH, NAME_LENGTH, Cause, Deck, Use
from decks.presenters import EntryJson, FindingJson, assessment_json
from decks.services.legality import CardLookup
from games.trading.decks.list_lines import MAX_CARD_LINES
from games.trading.decks.lists import MAX_COUNT
from games.trading.decks.rules import STANDARD
from games.trading.enums import CardType, Discipline, RuleSet, Tier, Zone


def count_field(least: int, **options: Any) -> serializers.IntegerField:
    message = f"A count must be a whole number from {least} to {MAX_COUNT}."
    messages: dict[str, Any] = dict.fromkeys(("invalid", "min_value", "max_value"), message)
    return serializers.IntegerField(min_value=least, max_value=MAX_COUNT, error_messages=messages, **options)


def rules_field(help_text: str) -> serializers.ChoiceField:
    return serializers.ChoiceField(RuleSet.choices(), required=False, help_text=help_text)


class DeckEntrySerializer(serializers.Serializer[EntryJson]):
    id = serializers.CharField()
    count = serializers.IntegerField()
    name = serializers.CharField()
    type = serializers.ChoiceField(CardType.choices())
    purse = serializers.IntegerField(help_text="Of one copy.")


class FindingSerializer(serializers.Serializer[FindingJson]):
    code = serializers.CharField(help_text="Stable, for programs.")
    message = serializers.CharField()
    card = serializers.CharField(allow_null=True, help_text="The name of the card at fault, if one is.")
    card_id = serializers.CharField(allow_null=True)
    line = serializers.IntegerField(allow_null=True, help_text="In a deck list.")


class AssessmentSerializer(serializers.Serializer[Any]):
    legal = serializers.BooleanField()
    purse = serializers.IntegerField()
    problems = FindingSerializer(many=True)
    warnings = FindingSerializer(many=True)
    cards = DeckEntrySerializer(many=True)


class DeckSerializer(AssessmentSerializer):
    """Warnings are for the deck's own rule set."""

    id = serializers.IntegerField()
    name = serializers.CharField()
    page = serializers.URLField()
    owner = serializers.CharField()
    published = serializers.BooleanField()
    version = serializers.IntegerField(help_text="Rises whenever the cards change.")
    discipline = serializers.ChoiceField(Discipline.choices(), allow_null=True)
    rules = serializers.ChoiceField(RuleSet.choices(), help_text="The deck's own rule set.")
    updated_at = serializers.DateTimeField()


def decks_json(decks: Iterable[Deck]) -> list[dict[str, Any]]:
    """Return decks in the shape of `DeckSerializer`, looking up the cards of all at once."""
    counted = [(deck, deck.counts) for deck in decks]
    cards = CardLookup(id for _, counts in counted for id in counts)
    return [
        {
            "id": deck.pk,
            "name": deck.name,
            "page": deck.link,
            "owner": deck.owner.username,
            "published": deck.published,
            "version": deck.version,
            "discipline": deck.discipline or None,
            "rules": deck.rules,
            "updated_at": deck.updated_at,
            **assessment_json(cards.assess(counts, rules=deck.rules)),
        }
        for deck, counts in counted
    ]


class DeckLineSerializer(serializers.Serializer[Any]):
    id = serializers.CharField(max_length=CARD_ID_LENGTH)
    count = count_field(1, default=1)


class DeckContentsSerializer(serializers.Serializer[Any]):
    """The cards come from one of `cards`, `list` and `starter`."""

    cards = ListField(child=DeckLineSerializer(), max_length=MAX_CARD_LINES, required=False)
    list = serializers.CharField(required=False, trim_whitespace=False, help_text="A deck list, as text.")
    starter = serializers.ChoiceField(Discipline.choices(), required=False)
    fighter = serializers.CharField(
        max_length=CARD_ID_LENGTH, required=False, help_text="A Fighter card's id, for a ready-made deck."
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if len(attrs.keys() & {"cards", "list", "starter", "fighter"}) > 1:
            raise serializers.ValidationError(_("Give only one of cards, list, starter and fighter."))
        return attrs


class DeckCheckSerializer(DeckContentsSerializer):
    rules = rules_field("Warn of the cards that this rule set bans.")
    purse = serializers.IntegerField(min_value=1, max_value=999, default=STANDARD.purse)
    copies = count_field(1, default=STANDARD.copies, allow_null=True, help_text="Null lifts the limit.")
    top_tier = serializers.ChoiceField(Tier.choices(), required=False)


class NewDeckSerializer(DeckContentsSerializer):
    name = serializers.CharField(max_length=NAME_LENGTH, required=False, allow_blank=True)
    published = serializers.BooleanField(required=False)
    skip_unread = serializers.BooleanField(
        required=False, help_text="Leave out lines of `list` that give no card, instead of refusing it."
    )


class DeckEditSerializer(NewDeckSerializer):
    version = serializers.IntegerField(
        required=False, help_text="The version that you edited. If the deck has moved on, the answer is 409."
    )


class CountChangeSerializer(serializers.Serializer[Any]):
    card = serializers.CharField(max_length=CARD_ID_LENGTH)
    count = count_field(0)
    was = count_field(
        0, required=False, help_text="If neither this nor `count` is stored, the answer is 409."
    )


class CountChangesSerializer(serializers.Serializer[Any]):
    changes = ListField(child=CountChangeSerializer(), max_length=MAX_CARD_LINES)


class DeckRulesSerializer(serializers.Serializer[Any]):
    rules = rules_field("The deck's own rule set by default.")


class CardChangeSerializer(serializers.Serializer[Any]):
    id = serializers.CharField()
    name = serializers.CharField()
    before = serializers.IntegerField()
    after = serializers.IntegerField()


class DeckComparisonSerializer(serializers.Serializer[Any]):
    changes = CardChangeSerializer(many=True, help_text="What turns the first deck into the second.")


class DeckVersionSerializer(serializers.Serializer[Any]):
    number = serializers.IntegerField()
    cause = serializers.ChoiceField(Cause.choices)
    used_for = serializers.ChoiceField(
        Use.choices, allow_null=True, help_text="Its latest use, if it had one."
    )
    created_at = serializers.DateTimeField()
    cards = serializers.DictField(child=serializers.IntegerField(), help_text="Copies by card id.")
    changes = CardChangeSerializer(many=True)


class VersionQuery(serializers.Serializer[Any]):
    cause = serializers.ChoiceField(Cause.choices, required=False)


class GasStepSerializer(serializers.Serializer[Any]):
    gas = serializers.IntegerField()
    attacks = serializers.IntegerField()
    defences = serializers.IntegerField()
    training = serializers.IntegerField()


class ZoneCoverSerializer(serializers.Serializer[Any]):
    zone = serializers.ChoiceField(Zone.choices())
    attacks = serializers.IntegerField()
    guards = serializers.IntegerField()


class DrawOddsSerializer(serializers.Serializer[Any]):
    wanted = serializers.CharField()
    copies = serializers.IntegerField()
    opening_hand = serializers.FloatField()
    round_1 = serializers.FloatField()
    round_2 = serializers.FloatField()


class DeckAnalysisSerializer(serializers.Serializer[Any]):
    rules = serializers.ChoiceField(RuleSet.choices())
    fight_cards = serializers.IntegerField()
    banned = serializers.IntegerField()
    off_discipline = serializers.IntegerField()
    average_gas = serializers.FloatField()
    gas_a_round = serializers.IntegerField(allow_null=True)
    gas_curve = GasStepSerializer(many=True)
    zones = ZoneCoverSerializer(many=True)
    odds = DrawOddsSerializer(many=True)


class HandCardSerializer(serializers.Serializer[Any]):
    id = serializers.CharField()
    name = serializers.CharField()


class SampleHandSerializer(serializers.Serializer[Any]):
    cards = HandCardSerializer(many=True)
