"""The shapes of shows and their sheets in the API."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from common.api.fields import DictField, ListField, NullableChoiceField, PageField, id_field
from games.trading.enums import Discipline, Tier
from registry.api.serializers import CountryCodeField, EvidenceSerializer
from registry.api.sheet_serializers import (
    SheetColumnSerializer,
    SheetQuestionSerializer,
    SheetRemarkSerializer,
)
from registry.enums import BoutClass, BoutKind, FightResult, Method
from registry.imports.reading.show_sheet import MOST_BOUTS
from registry.models import Show, ShowBout, ShowCorner, ShowSheet
from registry.models.profiles import NAME_LENGTH
from registry.models.shows import SHOW_DETAILS, SheetKind, SheetStatus
from registry.shows.promoting import MOST_ANSWERS, WINNERS


class ShowChangesSerializer(serializers.ModelSerializer[Show]):
    country = CountryCodeField(required=False, allow_blank=True, help_text="An ISO 3166 code, such as TH.")

    class Meta:
        model = Show
        fields = [*SHOW_DETAILS, "discipline", "bout_class"]


class NewShowSerializer(ShowChangesSerializer):
    promoter = id_field(help_text="An organisation that the caller manages.")

    class Meta(ShowChangesSerializer.Meta):
        fields = ["promoter", *ShowChangesSerializer.Meta.fields]


class ShowQuerySerializer(serializers.Serializer[Any]):
    promoter = id_field(required=False, help_text="Those of this promoter.")
    upcoming = serializers.BooleanField(required=False, help_text="True lists the soonest first.")


class ShowSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    name = serializers.CharField()
    date = serializers.DateField()
    venue = serializers.CharField()
    town = serializers.CharField()
    country = serializers.CharField()
    promoter = serializers.IntegerField(source="promoter.pk")
    promoter_name = serializers.CharField(source="promoter.name")
    discipline = serializers.ChoiceField(Discipline.choices())
    bout_class = serializers.ChoiceField(BoutClass.choices)
    upcoming = serializers.BooleanField(source="is_upcoming")
    has_results = serializers.BooleanField()
    page = PageField("path")


class PosterFighterSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    id = serializers.IntegerField(allow_null=True, help_text="Null unless they have a public page.")


class PosterBoutSerializer(serializers.Serializer[Any]):
    red = PosterFighterSerializer()
    blue = PosterFighterSerializer()
    result = NullableChoiceField(FightResult.choices, help_text="The red corner's. Null on a bill.")
    kind = serializers.ChoiceField(BoutKind.choices, source="facts.kind")
    method = NullableChoiceField(Method.choices, source="facts.method")
    method_text = serializers.CharField(source="facts.method_text")
    round = serializers.IntegerField(source="facts.round", allow_null=True)
    time = serializers.CharField(source="facts.time")
    discipline = serializers.ChoiceField(Discipline.choices(), source="facts.discipline")
    bout_class = serializers.ChoiceField(BoutClass.choices, source="facts.bout_class")


class CardRiseSerializer(serializers.Serializer[Any]):
    fighter = PosterFighterSerializer()
    before = NullableChoiceField(Tier.choices(), help_text="Null for a first card.")
    after = serializers.ChoiceField(Tier.choices())


class ShowDetailSerializer(ShowSerializer):
    bouts = PosterBoutSerializer(many=True, help_text="The results, or else the bill. No child's is here.")
    rises = CardRiseSerializer(many=True)


class TypedBoutSerializer(serializers.Serializer[Any]):
    red = serializers.CharField(max_length=NAME_LENGTH)
    blue = serializers.CharField(max_length=NAME_LENGTH)
    winner = serializers.ChoiceField(WINNERS, required=False)
    method = serializers.CharField(required=False, allow_blank=True, max_length=200)
    round = serializers.IntegerField(required=False, allow_null=True, min_value=1)
    time = serializers.CharField(required=False, allow_blank=True, max_length=10)
    discipline = serializers.ChoiceField(Discipline.choices(), required=False)
    bout_class = serializers.ChoiceField(BoutClass.choices, required=False)
    kind = serializers.ChoiceField(BoutKind.choices, required=False)


class NewShowSheetSerializer(serializers.Serializer[Any]):
    kind = serializers.ChoiceField(SheetKind.choices, default=SheetKind.RESULTS)
    file = serializers.FileField(required=False, help_text="CSV, TSV, XLSX, JSON or HTML, as multipart.")
    text = serializers.CharField(required=False, trim_whitespace=False, help_text="Instead of a file.")
    bouts = ListField(child=TypedBoutSerializer(), max_length=MOST_BOUTS, required=False)
    link = serializers.CharField(required=False, help_text="Results need this or `evidence`, the first time.")
    evidence = serializers.FileField(required=False, help_text="A photo or PDF, as multipart.")


class SheetAnswersSerializer(serializers.Serializer[Any]):
    answers = DictField(
        child=serializers.CharField(allow_blank=True, max_length=100),
        max_length=MOST_ANSWERS,
        required=False,
        help_text="By the `key` of each question. An empty one is taken back.",
    )

    def validate_answers(self, answers: dict[str, str]) -> dict[str, str]:
        if not all(key.isprintable() and len(key) <= 400 for key in answers):
            raise serializers.ValidationError("Use the keys that the questions give.")
        return answers


class SheetReasonSerializer(serializers.Serializer[Any]):
    reason = serializers.CharField(max_length=2000)


class SheetQuerySerializer(serializers.Serializer[Any]):
    show = id_field(required=False, help_text="Those of this show.")
    status = serializers.ChoiceField(SheetStatus.choices, required=False)


class SheetCornerSerializer(serializers.ModelSerializer[ShowCorner]):
    child = serializers.BooleanField(source="is_child")

    class Meta:
        model = ShowCorner
        fields = ["name", "child"]


class SheetBoutSerializer(serializers.ModelSerializer[ShowBout]):
    result = NullableChoiceField(FightResult.choices, help_text="The red corner's.")
    method = NullableChoiceField(Method.choices)

    class Meta:
        model = ShowBout
        fields = [
            "number",
            "result",
            "kind",
            "method",
            "method_text",
            "round",
            "time",
            "discipline",
            "bout_class",
        ]


class SentBoutSerializer(SheetBoutSerializer):
    corners = SheetCornerSerializer(many=True, help_text="Red, then blue.")

    class Meta(SheetBoutSerializer.Meta):
        fields = [*SheetBoutSerializer.Meta.fields, "corners"]


class ShowSheetSerializer(serializers.ModelSerializer[ShowSheet]):
    country = serializers.CharField()
    bouts = SentBoutSerializer(many=True, help_text="Empty for a draft, whose bouts are in its preview.")
    evidence = serializers.SerializerMethodField(help_text="The caller's own or, for a reviewer, all of it.")

    class Meta:
        model = ShowSheet
        fields = ["id", "show", "kind", "status", "reason", "by_trust", "sent_at", *SHOW_DETAILS]
        fields += ["bouts", "evidence"]

    @extend_schema_field(EvidenceSerializer(many=True))
    def get_evidence(self, sheet: ShowSheet) -> Any:
        user = self.context["request"].user
        seen = [piece for piece in sheet.evidence.all() if user.is_reviewer or piece.owner_id == user.pk]
        return EvidenceSerializer(seen, many=True).data


class DraftFighterSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    profile = serializers.IntegerField(source="profile_id", allow_null=True)
    child = serializers.BooleanField(source="is_child")
    child_key = serializers.CharField(help_text="Answer this with `yes` for somebody under 18, or `no`.")


class DraftBoutSerializer(serializers.Serializer[Any]):
    line = serializers.IntegerField()
    red = DraftFighterSerializer()
    blue = DraftFighterSerializer()
    bout = SheetBoutSerializer()


class SheetPreviewSerializer(serializers.Serializer[Any]):
    bouts = DraftBoutSerializer(many=True)
    columns = SheetColumnSerializer(many=True, source="reading.columns")
    questions = SheetQuestionSerializer(many=True, source="findings.asked")
    errors = SheetRemarkSerializer(  # type: ignore[assignment]
        many=True, source="findings.errors", help_text="Any one stops the sheet from being sent."
    )
    warnings = SheetRemarkSerializer(many=True, source="findings.warnings")
    skipped = SheetRemarkSerializer(many=True, source="findings.skipped")


class SheetEffectSerializer(serializers.Serializer[Any]):
    profile = serializers.IntegerField(source="profile.pk")
    record_before = serializers.CharField(source="before.record")
    record_after = serializers.CharField(source="after.record")
    tier_before = NullableChoiceField(Tier.choices(), source="before.tier")
    tier_after = NullableChoiceField(Tier.choices(), source="after.tier")


class SheetReviewSerializer(serializers.Serializer[Any]):
    questions = SheetQuestionSerializer(many=True, source="findings.asked")
    effects = SheetEffectSerializer(many=True, help_text="For those who are on record already.")


class PromoterTrustSerializer(serializers.Serializer[Any]):
    trusted = serializers.BooleanField()
    undo = serializers.BooleanField(
        default=False, write_only=True, help_text="With `trusted` false, also revoke what the trust verified."
    )
    reason = serializers.CharField(required=False, write_only=True, max_length=2000, help_text="For `undo`.")
    shows = serializers.IntegerField(read_only=True, help_text="How many have results that stand on trust.")
