"""The serializers for profiles and submissions, as the people concerned and reviewers see them."""

from functools import cached_property
from typing import Any, TypeVar

from django.urls import reverse
from django.utils.translation import gettext as _
from django_countries import countries
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from accounts.services.lookup import actor
from common.api.fields import ListField, NullableChoiceField, id_field
from common.web.links import public_url
from games.trading.enums import CrewRole, Discipline, LabelledEnum, Tier
from registry.card_art.looks import Build, Hair, Kit, KitColour, Pose
from registry.careers.dates import PartialDate, UnclearDate, parse_date
from registry.careers.own_notes import OwnNotes
from registry.careers.queries import career_of
from registry.careers.tiers import next_tier
from registry.enums import FightResult, Method, Protection, TitleLevel
from registry.guardians.links import invitation_path, receipt_path
from registry.models import (
    AttestedBlock,
    Claim,
    Cornering,
    CrewApplication,
    Evidence,
    GuardianConsent,
    Profile,
    RecordEntry,
    Submission,
    Title,
)
from registry.models.careers import ENTRY_DETAILS
from registry.models.guardians import GUARDIAN_DETAILS
from registry.review.flags import stated_mismatch
from registry.review.previews import standing_of
from registry.services.profile_changes import waiting_details, waiting_photo
from registry.services.profiles import DETAILS, MOST_RING_NAMES

S = TypeVar("S", bound=Submission)
_REVIEW = ["id", "status", "reason", "can_be_appealed", "submitted_at", "decided_at", "evidence"]


class ProfileField(serializers.PrimaryKeyRelatedField[Profile]):
    def __init__(self, **options: Any) -> None:
        super().__init__(queryset=Profile.objects.current(), pk_field=id_field(), **options)


@extend_schema_field(OpenApiTypes.STR)
class PartialDateField(serializers.Field[dict[str, int | None], str, str, Any]):
    def __init__(self) -> None:
        super().__init__(source="*", help_text="`2019-03-09`, `2019-03` or `2019`. `2562` is Buddhist era.")

    def to_internal_value(self, data: str) -> dict[str, int | None]:
        try:
            date = parse_date(str(data))
        except UnclearDate as error:
            raise serializers.ValidationError(str(error)) from None
        return {"year": date.year, "month": date.month, "day": date.day}

    def to_representation(self, value: Any) -> str:
        return PartialDate(value.year, value.month, value.day).isoformat()


class RingNamesField(ListField):
    child = serializers.CharField()

    def to_representation(self, data: Any) -> list[str]:
        return [ring_name.name for ring_name in data.all()]


class CountryCodeField(serializers.CharField):
    def to_internal_value(self, data: str) -> str:
        code = super().to_internal_value(data).upper()
        if code not in countries:
            raise serializers.ValidationError(_("Give a country's two-letter code, such as TH."))
        return code


class EvidenceSerializer(serializers.ModelSerializer[Evidence]):
    url = serializers.SerializerMethodField(help_text="The link, or where to fetch the file with your token.")

    class Meta:
        model = Evidence
        fields = ["id", "url", "content_type"]

    def get_url(self, piece: Evidence) -> str:
        return piece.url or public_url(reverse("api:evidence", args=[piece.pk]))


class ProfileBriefSerializer(serializers.ModelSerializer[Profile]):
    country = serializers.CharField(read_only=True)
    gym = serializers.CharField(source="public_gym", read_only=True)
    tier = NullableChoiceField(Tier.choices())

    class Meta:
        model = Profile
        fields = ["id", "name", "nickname", "country", "gym", "record", "tier"]


def _look_field(choices: type[LabelledEnum]) -> NullableChoiceField:
    help_text = "For the drawing on a Fighter card with no photo. Null leaves it to Ringside."
    return NullableChoiceField(choices.choices(), required=False, help_text=help_text)


class ProfileSerializer(serializers.ModelSerializer[Profile]):
    country = CountryCodeField(required=False, allow_blank=True, help_text="An ISO 3166 code, such as TH.")
    # The service drops repeats before it counts them, and gives the real limit.
    ring_names = RingNamesField(required=False, max_length=10 * MOST_RING_NAMES)
    pose = _look_field(Pose)
    build = _look_field(Build)
    hair = _look_field(Hair)
    kit = _look_field(Kit)
    kit_colour = _look_field(KitColour)
    has_photo = serializers.BooleanField(source="photo", read_only=True)
    tier = NullableChoiceField(Tier.choices(), read_only=True)
    discipline = NullableChoiceField(Discipline.choices(), read_only=True)
    crew_role = NullableChoiceField(CrewRole.choices(), read_only=True)

    class Meta:
        model = Profile
        read_only_fields = ["identity_verified", "consent", "record", "tier", "discipline", "crew_role"]
        fields = ["id", *DETAILS, "ring_names", "has_photo", *read_only_fields]

    def to_representation(self, profile: Profile) -> dict[str, Any]:
        """Show an editor what they have sent, even while it waits for review."""
        shown, user = super().to_representation(profile), actor(self.context["request"])
        if user.is_reviewer and profile.keeper_id != user.pk:
            return shown
        has_photo = shown["has_photo"] or waiting_photo(profile) is not None
        return shown | waiting_details(profile) | {"has_photo": has_photo}


class RegistrationSerializer(ProfileSerializer):
    consents = serializers.BooleanField(default=False, write_only=True)
    statement = serializers.CharField(default="", allow_blank=True, write_only=True)

    class Meta(ProfileSerializer.Meta):
        fields = [*ProfileSerializer.Meta.fields, "consents", "statement"]


class NextTierSerializer(serializers.Serializer[Any]):
    tier = serializers.ChoiceField(Tier.choices())
    ways = serializers.ListField(child=serializers.CharField(), help_text="Any one of these is enough.")


class CareerStandingSerializer(serializers.Serializer[Any]):
    record = serializers.CharField()
    tier = serializers.ChoiceField(Tier.choices(), allow_null=True)
    stats = serializers.SerializerMethodField()
    signature = serializers.CharField(source="signature.id", allow_null=True)

    def get_stats(self, standing: Any) -> dict[str, int] | None:
        return standing.stats._asdict() if standing.stats else None


class ProfileDetailSerializer(ProfileSerializer):
    if_all_verified = serializers.SerializerMethodField(help_text="Counting the bouts that wait for review.")
    mismatch = serializers.SerializerMethodField(help_text="If the bouts do not come to the stated record.")
    next_tier = serializers.SerializerMethodField()
    cards = serializers.SerializerMethodField(help_text="The ids of the published ones.")
    in_review = serializers.SerializerMethodField(
        help_text="The fields, or `photo`, whose new values wait for a reviewer. The public sees the old."
    )

    protection = NullableChoiceField(
        Protection.choices, read_only=True, help_text="How far a child is shown. Null for an adult."
    )
    has_come_of_age = serializers.BooleanField(
        read_only=True, help_text="They have turned 18, and are protected until they give their own consent."
    )
    guardian_link = serializers.SerializerMethodField(
        help_text="For a child: the page on which a guardian consents, with no account."
    )

    class Meta(ProfileSerializer.Meta):
        fields = [
            *(*ProfileSerializer.Meta.fields, "next_tier", "if_all_verified", "mismatch", "cards"),
            *("protection", "has_come_of_age", "guardian_link", "in_review"),
        ]

    def get_in_review(self, profile: Profile) -> list[str]:
        return [*sorted(waiting_details(profile)), *(["photo"] if waiting_photo(profile) else [])]

    def get_guardian_link(self, profile: Profile) -> str | None:
        return public_url(invitation_path(profile)) if profile.needs_guardian else None

    @extend_schema_field(CareerStandingSerializer)
    def get_if_all_verified(self, profile: Profile) -> Any:
        return CareerStandingSerializer(standing_of(career_of(profile, if_verified=True))).data

    def get_mismatch(self, profile: Profile) -> str:
        return stated_mismatch(profile)

    @extend_schema_field(NextTierSerializer(allow_null=True))
    def get_next_tier(self, profile: Profile) -> Any:
        missing = next_tier(career_of(profile))
        return NextTierSerializer(missing).data if missing else None

    def get_cards(self, profile: Profile) -> list[str]:
        return list(profile.cards.published().order_by("id").values_list("id", flat=True))


class SubmissionSerializer(serializers.ModelSerializer[S]):
    evidence = serializers.SerializerMethodField(help_text="What the caller may see of it.")
    can_be_appealed = serializers.BooleanField(read_only=True)

    @extend_schema_field(EvidenceSerializer(many=True))
    def get_evidence(self, submission: S) -> Any:
        user = self.context["request"].user
        pieces = [
            piece for piece in submission.evidence.all() if user.is_reviewer or piece.owner_id == user.pk
        ]
        return EvidenceSerializer(pieces, many=True).data

    def get_uniqueness_extra_kwargs(
        self, field_names: Any, declared_fields: Any, extra_kwargs: Any
    ) -> tuple[dict[str, Any], dict[str, Any]]:
        """Turn off DRF's uniqueness checks. The services check what must be unique, under a lock."""
        return extra_kwargs, {}

    def get_validators(self) -> list[Any]:
        return []


class ClaimSerializer(SubmissionSerializer[Claim]):
    profile = ProfileField()
    user = serializers.CharField(
        required=False, max_length=150, help_text="A username. Only a reviewer may give another's."
    )

    class Meta:
        model = Claim
        fields = [*_REVIEW, "profile", "user", "statement", "consents", "birth_date"]
        read_only_fields = _REVIEW


class GuardianConsentSerializer(SubmissionSerializer[GuardianConsent]):
    profile = ProfileField(required=False, help_text="The caller's own, unless a reviewer says.")
    link = serializers.SerializerMethodField(help_text="Where the guardian can withdraw, with no account.")

    class Meta:
        model = GuardianConsent
        fields = [*_REVIEW, "profile", *GUARDIAN_DETAILS, "link"]
        read_only_fields = _REVIEW

    def get_link(self, consent: GuardianConsent) -> str:
        return public_url(receipt_path(consent))


class RecordEntryEditSerializer(SubmissionSerializer[RecordEntry]):
    date = PartialDateField()
    result = NullableChoiceField(FightResult.choices, required=False, help_text="A contest needs one.")
    method = NullableChoiceField(Method.choices, required=False)

    class Meta:
        model = RecordEntry
        fields = ["date", *(field for field in ENTRY_DETAILS if field not in ("year", "month", "day"))]


class RecordEntrySerializer(RecordEntryEditSerializer):
    """A real bout, told from the side of `fighter`."""

    fighter = ProfileField(required=False, help_text="The caller's own, unless a reviewer or manager says.")
    opponent = ProfileField(required=False, allow_null=True, help_text="Only a reviewer links one.")

    class Meta(RecordEntryEditSerializer.Meta):
        fields = [*_REVIEW, "fighter", "opponent", *RecordEntryEditSerializer.Meta.fields, "replaces"]
        read_only_fields = [*_REVIEW, "replaces"]

    def to_representation(self, instance: RecordEntry) -> dict[str, Any]:
        linked = {"opponent_name": instance.opponent.public_name} if instance.opponent else {}
        user = self.context["request"].user
        private = {} if user.is_reviewer else {"notes": self._own_notes.on(instance)}
        return super().to_representation(instance) | linked | private

    @cached_property
    def _own_notes(self) -> OwnNotes:
        return OwnNotes(self.context["request"].user)


class CareerPartSerializer(SubmissionSerializer[S]):
    profile = ProfileField(required=False, help_text="The caller's own, unless a reviewer or manager says.")


class TitleSerializer(CareerPartSerializer[Title]):
    date = PartialDateField()
    level = NullableChoiceField(TitleLevel.choices, read_only=True, help_text="A reviewer sets it.")

    class Meta:
        model = Title
        fields = [*_REVIEW, "profile", "name", "discipline", "date", "level", "entry"]
        read_only_fields = [*_REVIEW, "entry"]
        extra_kwargs = {"entry": {"help_text": "The bout that won it, where that is known."}}


class BlockSerializer(CareerPartSerializer[AttestedBlock]):
    class Meta:
        model = AttestedBlock
        fields = [
            *(*_REVIEW, "profile", "wins", "losses", "draws", "first_year", "last_year"),
            *("wins_by_stoppage", "losses_by_stoppage", "discipline", "bout_class", "attested_by"),
        ]
        read_only_fields = _REVIEW
        extra_kwargs = {
            field: {"help_text": "By knockout, TKO or submission. Null if the gym or promoter does not say."}
            for field in ("wins_by_stoppage", "losses_by_stoppage")
        }


class CrewRoleSerializer(CareerPartSerializer[CrewApplication]):
    class Meta:
        model = CrewApplication
        fields = [*_REVIEW, "profile", "role", "statement"]
        read_only_fields = _REVIEW


class CorneringSerializer(CareerPartSerializer[Cornering]):
    fighter = ProfileField()

    class Meta:
        model = Cornering
        fields = [*_REVIEW, "profile", "fighter"]
        read_only_fields = _REVIEW
