"""Bouts as the API shows them. The bout serializers take a `Viewpoint`, which decides what is private."""

from dataclasses import asdict
from typing import Any, TypedDict

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from bouts.api.game_schemas import ActionField, ChoicesField, ViewField
from bouts.games.hosted import ADAPTERS
from bouts.live import missed_clocks
from bouts.live.notices import notices, remark_text
from bouts.live.remarks import RemarkKind
from bouts.models import BoutEvent, Cancellation, RatingRules, Scorecard, Seat, Status, Unrated
from bouts.rankings.stakes import if_conceded
from bouts.services.access import Viewpoint
from bouts.services.calling_off import may_call_off
from bouts.services.table_requests import BOTS
from bouts.services.voiding import LONGEST_REASON
from bouts.stage.links import poster_url
from common.api.fields import NullableChoiceField, PageField
from games.hosted import GAMES

REMARK_KINDS = [kind.value for kind in RemarkKind]


class Result(TypedDict):
    ending: str
    ranking: list[list[int]]


class SeatSerializer(serializers.ModelSerializer[Seat]):
    name = serializers.CharField()
    user = serializers.CharField(source="user.username", allow_null=True)
    bot = NullableChoiceField(BOTS)
    taken = serializers.BooleanField(source="is_taken")
    misses_left = serializers.SerializerMethodField(help_text="Deadlines in a row that would forfeit.")

    class Meta:
        model = Seat
        fields = [
            "number",
            "name",
            "user",
            "bot",
            "taken",
            "needs_invite",
            "deadline",
            "missed",
            "misses_left",
            "place",
            "rating",
            "rating_change",
        ]

    def get_misses_left(self, seat: Seat) -> int:
        return missed_clocks.misses_left(seat)


class RemarkSerializer(serializers.Serializer[Any]):
    kind = serializers.ChoiceField(
        REMARK_KINDS,
        help_text="A missed deadline, a chance to respond that ran out, or a choice that another's overtook.",
    )
    seat = serializers.IntegerField()
    after_event = serializers.IntegerField(help_text="The number of the event that it follows.")
    text = serializers.CharField(help_text="Commentary.")


class ScorecardSerializer(serializers.ModelSerializer[Scorecard]):
    class Meta:
        model = Scorecard
        fields = ["judge", "round", "red", "blue", "reason", "grounds"]


class PromptSerializer(serializers.Serializer[Any]):
    id = serializers.CharField()
    kind = serializers.CharField()
    choices = ChoicesField()
    default = ActionField(help_text="Always a legal action.")
    hurried = serializers.BooleanField(
        help_text="A chance to respond, on a short clock, which may be let go."
    )


class BoutSummarySerializer(serializers.Serializer[Viewpoint]):
    id = serializers.IntegerField(source="bout.pk")
    page = PageField("bout.get_absolute_url")
    game = serializers.ChoiceField(list(ADAPTERS), source="bout.game")
    status = serializers.ChoiceField(Status.choices, source="bout.status")
    version = serializers.IntegerField(source="bout.version")
    rules_version = serializers.IntegerField(
        source="bout.rules_version", allow_null=True, help_text="Of its game's rules. Null until it begins."
    )
    terms = serializers.DictField(source="bout.terms")
    clock_seconds = serializers.IntegerField(source="bout.clock_seconds")
    rated = serializers.SerializerMethodField(
        help_text="Whether it counted, or would if it were played out today. "
        "With `rating_rules` 1, whether it was arranged as rated."
    )
    unrated_because = serializers.ChoiceField(
        Unrated.choices, source="stakes.unrated_because", allow_null=True, help_text="Null if it counts."
    )
    rating_rules = serializers.IntegerField(
        source="bout.rating_rules", help_text="The version of the rules for ratings and belts."
    )
    belt = serializers.SerializerMethodField(help_text="The division whose belt may be at stake.")
    listed = serializers.BooleanField(source="bout.listed", help_text="An open seat needs no invite.")
    event_page = PageField("bout.event_path", allow_null=True, help_text="Of the tournament that it is in.")
    failures = serializers.IntegerField(source="bout.failures", help_text="Of its task, in a row.")
    seats = SeatSerializer(many=True)
    seat = serializers.IntegerField(source="number", allow_null=True, help_text="The caller's.")
    result = serializers.SerializerMethodField()
    cancellation = NullableChoiceField(Cancellation.choices, source="bout.cancellation")
    seed_hash = serializers.CharField(source="bout.seed_hash", help_text="SHA-256 of the seed's text.")
    seed = serializers.CharField(source="bout.public_seed", allow_null=True, help_text="Once it is finished.")
    secret_until = serializers.DateTimeField(
        source="bout.secret_until",
        allow_null=True,
        help_text="Until then only its player may see it, and nobody its seed, export or replay.",
    )
    rematch_of = serializers.IntegerField(source="bout.rematch_of_id", allow_null=True)
    created_at = serializers.DateTimeField(source="bout.created_at")
    ended_at = serializers.DateTimeField(source="bout.ended_at", allow_null=True)

    def get_rated(self, viewpoint: Viewpoint) -> bool:
        # A bout under the first rating rules keeps the answer that the API has always given for it.
        return (
            viewpoint.bout.rated
            if viewpoint.bout.rating_rules == RatingRules.FIRST
            else viewpoint.stakes.rated
        )

    def get_belt(self, viewpoint: Viewpoint) -> str | None:
        is_named = viewpoint.bout.rating_rules == RatingRules.FIRST or viewpoint.stakes.for_belt
        return (viewpoint.bout.belt or None) if is_named else None

    def get_result(self, viewpoint: Viewpoint) -> Result | None:
        bout = viewpoint.bout
        return None if bout.ranking is None else {"ending": bout.ending, "ranking": bout.ranking}


class BoutSerializer(BoutSummarySerializer):
    view = ViewField(allow_null=True, help_text="What the caller may know. Null until the bout begins.")
    prompt = PromptSerializer(allow_null=True, help_text="The decision that the caller owes.")
    scorecards = ScorecardSerializer(many=True, help_text="Empty until the end.")
    invite = serializers.SerializerMethodField(help_text="For those at a waiting table: lets another join.")
    warnings = serializers.SerializerMethodField(help_text="About the caller's deck, such as banned cards.")
    digest = serializers.SerializerMethodField(help_text="Of the export, once the seed is public.")
    poster = serializers.SerializerMethodField(help_text="The address of the result's image, if it has one.")
    remarks = serializers.SerializerMethodField(help_text="What the events do not say, such as a miss.")
    notices = serializers.SerializerMethodField(help_text="What the table tells the caller just now.")
    conceding_counts = serializers.SerializerMethodField(
        help_text="Whether conceding now would move the caller's rating or a belt."
    )
    may_call_off = serializers.SerializerMethodField(help_text="Whether the caller may, just now.")

    @extend_schema_field(RemarkSerializer(many=True))
    def get_remarks(self, viewpoint: Viewpoint) -> Any:
        remarks = [asdict(remark) | {"text": remark_text(viewpoint, remark)} for remark in viewpoint.remarks]
        return RemarkSerializer(remarks, many=True).data

    def get_notices(self, viewpoint: Viewpoint) -> list[str]:
        return notices(viewpoint)

    def get_conceding_counts(self, viewpoint: Viewpoint) -> bool:
        if viewpoint.seat is None or viewpoint.bout.status != Status.LIVE:
            return False
        stakes = if_conceded(viewpoint.bout, viewpoint.stakes, viewpoint.seat)
        return stakes.rated or stakes.for_belt

    def get_may_call_off(self, viewpoint: Viewpoint) -> bool:
        return may_call_off(viewpoint.bout, viewpoint.seats, viewpoint.seat)

    def get_digest(self, viewpoint: Viewpoint) -> str | None:
        return viewpoint.bout.public_digest

    @extend_schema_field(serializers.URLField(allow_null=True))
    def get_poster(self, viewpoint: Viewpoint) -> str | None:
        return poster_url(viewpoint.bout)

    def get_invite(self, viewpoint: Viewpoint) -> str | None:
        return viewpoint.bout.invite if viewpoint.seat and viewpoint.bout.status == Status.WAITING else None

    def get_warnings(self, viewpoint: Viewpoint) -> list[str]:
        if viewpoint.seat is None or viewpoint.seat.lineup is None:
            return []
        caution = ADAPTERS[viewpoint.bout.game].caution(viewpoint.bout.terms, viewpoint.seat.lineup)
        return [caution.message] if caution else []


class BoutEventSerializer(serializers.ModelSerializer[BoutEvent]):
    text = serializers.SerializerMethodField(help_text="Commentary.")

    class Meta:
        model = BoutEvent
        fields = ["number", "kind", "data", "text"]

    def get_text(self, row: BoutEvent) -> str | None:
        viewpoint: Viewpoint = self.context["viewpoint"]
        return GAMES[viewpoint.bout.game].describe(row.as_event(), viewpoint.names)


class EventQuery(serializers.Serializer[Any]):
    after = serializers.IntegerField(
        default=0, min_value=0, max_value=2**31 - 1, help_text="An event's number."
    )
    corner = serializers.IntegerField(
        required=False, min_value=0, help_text="See a finished bout from this seat, if its deck is public."
    )


class ChoiceSerializer(serializers.Serializer[Any]):
    prompt = serializers.CharField(max_length=40, help_text="The id of the prompt being answered.")
    action = ActionField()


class VoidSerializer(serializers.Serializer[Any]):
    reason = serializers.CharField(max_length=LONGEST_REASON, help_text="It is kept in the audit log.")


class InviteSerializer(serializers.Serializer[Any]):
    invite = serializers.CharField(default="", help_text="Needed for an open seat that is not listed.")
