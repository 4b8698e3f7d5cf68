"""The serializers for reviewers' decisions, their effects, and the review queue."""

from typing import Any, NoReturn

from rest_framework import serializers

from common.api.fields import ListField, id_field, search_field
from games.trading.enums import CrewRole
from registry.api.serializers import CareerStandingSerializer, ProfileField
from registry.enums import TitleLevel
from registry.models import SUBMISSIONS, Mention
from registry.models.mentions import MentionOutcome
from registry.review.flags import FlagCode
from registry.services.decisions import MOST_AT_ONCE, too_many_at_once
from registry.services.queue import APPEAL, HOLDERS, waiting_counts

NOUNS = [model.noun for model in SUBMISSIONS]


def entry_pair_field() -> ListField:
    """Return a field for the ids of two record entries."""
    return ListField(child=id_field(), min_length=2, max_length=2)


class ItemsField(ListField):
    """The submissions to decide. Too many are refused with the service's own code."""

    def refuse_length(self) -> NoReturn:
        raise too_many_at_once()


class SubmissionRefSerializer(serializers.Serializer[Any]):
    submission = serializers.ChoiceField(NOUNS)
    id = id_field()


class VerifiedRefSerializer(SubmissionRefSerializer):
    level = serializers.ChoiceField(TitleLevel.choices, default="", help_text="A title needs one.")
    role = serializers.ChoiceField(CrewRole.choices(), default="", help_text="Overrules a crew role.")


class DecisionSerializer(serializers.Serializer[Any]):
    preview = serializers.BooleanField(default=False, help_text="Say what would change, and change nothing.")


class SeparableSerializer(DecisionSerializer):
    separate_bouts = serializers.BooleanField(
        default=False, help_text="Do not join a bout with the opponent's account of it."
    )


class VerifySerializer(SeparableSerializer):
    items = ItemsField(child=VerifiedRefSerializer(), allow_empty=False, max_length=MOST_AT_ONCE)


class RefuseSerializer(DecisionSerializer):
    items = ItemsField(child=SubmissionRefSerializer(), allow_empty=False, max_length=MOST_AT_ONCE)
    reason = serializers.CharField(help_text="The person concerned reads it.")


class RevokeEventSerializer(DecisionSerializer):
    event = serializers.CharField(max_length=1000)
    year = serializers.IntegerField(min_value=0, max_value=9999)
    reason = serializers.CharField()


class MergeSerializer(DecisionSerializer):
    keep = ProfileField()
    duplicate = ProfileField()
    same_bouts = ListField(
        child=entry_pair_field(),
        default=list,
        max_length=MOST_AT_ONCE,
        help_text="The suspected pairs of entries that are one bout.",
    )
    separate_bouts = ListField(
        child=entry_pair_field(), default=list, max_length=MOST_AT_ONCE, help_text="Those that are two."
    )


class LinkOpponentSerializer(SeparableSerializer):
    entry = id_field()
    opponent = ProfileField(allow_null=True)


class TitleLevelSerializer(DecisionSerializer):
    title = id_field()
    level = serializers.ChoiceField(TitleLevel.choices)


class IdentitySerializer(serializers.Serializer[Any]):
    profile = ProfileField()
    verified = serializers.BooleanField()


class SettleMentionsSerializer(DecisionSerializer):
    mentions = ListField(child=id_field(), allow_empty=False, max_length=MOST_AT_ONCE)
    outcome = serializers.ChoiceField(MentionOutcome.choices)


class MentionSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    submission = serializers.ChoiceField(NOUNS, source="row.noun")
    submission_id = serializers.IntegerField(source="row.pk")
    summary = serializers.CharField(source="row")
    typed = serializers.DictField(child=serializers.CharField(), help_text="What each hidden field said.")


class TitleBriefSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    name = serializers.CharField()


class CareerEffectSerializer(serializers.Serializer[Any]):
    profile = serializers.IntegerField(source="profile.pk")
    before = CareerStandingSerializer()
    after = CareerStandingSerializer()
    titles_lost = TitleBriefSerializer(many=True, help_text="A title goes with the win that it was won in.")
    titles_regained = TitleBriefSerializer(many=True)


class DecisionEffectsSerializer(serializers.Serializer[Any]):
    effects = CareerEffectSerializer(
        many=True, help_text="Of the first 100 people concerned, those who change."
    )


class FlagSerializer(serializers.Serializer[Any]):
    code = serializers.ChoiceField([code.value for code in FlagCode])
    text = serializers.CharField()
    entry = serializers.IntegerField(source="entry.pk", allow_null=True)
    profile = serializers.IntegerField(source="profile.pk", allow_null=True)


class WaitingSerializer(SubmissionRefSerializer):
    summary = serializers.CharField()
    appeal = serializers.CharField(help_text="The grounds, if it is under appeal.")
    flags = FlagSerializer(many=True)


class DossierSerializer(serializers.Serializer[Any]):
    flags = FlagSerializer(many=True)
    waiting = WaitingSerializer(many=True)
    mentions = MentionSerializer(many=True, help_text="If they withdrew, where others typed their name.")
    if_all_verified = CareerEffectSerializer()


class QueuedSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(help_text="The profile's.")
    name = serializers.CharField()
    reviewer = serializers.CharField(allow_null=True)
    waiting_since = serializers.DateTimeField()
    waiting = serializers.SerializerMethodField()
    mentions = serializers.IntegerField(source="mention_count", help_text="How many wait to be settled.")

    def get_waiting(self, profile: Any) -> dict[str, int]:
        return waiting_counts(profile)


class QueueQuery(serializers.Serializer[Any]):
    search = search_field("Part of a name.")
    held = serializers.ChoiceField(list(HOLDERS), default="", help_text="By the caller, nobody or another.")
    kind = serializers.ChoiceField([*NOUNS, APPEAL, Mention.noun], default="", help_text="What is waiting.")
