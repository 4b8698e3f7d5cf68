"""The serializers for gyms, promoters and rosters."""

from typing import Any

from django.utils import timezone
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from common.api.fields import PageField
from games.trading.enums import CrewRole
from registry.api.serializers import CountryCodeField, EvidenceSerializer, ProfileField
from registry.enums import Status
from registry.models import AttestedBlock, GuardianConsent, Membership, Organisation, Profile
from registry.organisations.managing import DETAILS
from registry.organisations.rosters import PERSON_DETAILS
from registry.organisations.stages import RosterLine, Stage


class OrganisationDetailsSerializer(serializers.ModelSerializer[Organisation]):
    country = CountryCodeField(required=False, allow_blank=True, help_text="An ISO 3166 code, such as TH.")

    class Meta:
        model = Organisation
        fields = list(DETAILS)


class NewOrganisationSerializer(OrganisationDetailsSerializer):
    class Meta(OrganisationDetailsSerializer.Meta):
        fields = ["kind", *DETAILS, "statement"]


class OrganisationSerializer(OrganisationDetailsSerializer):
    status = serializers.ChoiceField(Status.choices, read_only=True)
    page = PageField()

    class Meta(OrganisationDetailsSerializer.Meta):
        fields = ["id", "kind", *DETAILS, "status", "page"]


class OrganisationPrivateSerializer(serializers.ModelSerializer[Organisation]):
    managers = serializers.SlugRelatedField[Any](slug_field="username", many=True, read_only=True)
    evidence = serializers.SerializerMethodField(help_text="What the caller may see of it.")

    class Meta:
        model = Organisation
        fields = ["managers", "statement", "reason", "evidence"]

    @extend_schema_field(EvidenceSerializer(many=True))
    def get_evidence(self, organisation: Organisation) -> Any:
        user, pieces = self.context["request"].user, organisation.evidence.all()
        return EvidenceSerializer(pieces if user.is_reviewer else pieces.filter(owner=user), many=True).data


class OrganisationDetailSerializer(OrganisationSerializer):
    private = serializers.SerializerMethodField(help_text="Null for all but its managers and reviewers.")

    class Meta(OrganisationSerializer.Meta):
        fields = [*OrganisationSerializer.Meta.fields, "private"]

    @extend_schema_field(OrganisationPrivateSerializer(allow_null=True))
    def get_private(self, organisation: Organisation) -> Any:
        user = self.context["request"].user
        if not (user.is_staff or organisation.managers.filter(pk=user.pk).exists()):
            return None
        return OrganisationPrivateSerializer(organisation, context=self.context).data


class RosterRecordSerializer(serializers.ModelSerializer[AttestedBlock]):
    """A record so far, which the gym attests."""

    last_year = serializers.IntegerField(
        default=lambda: timezone.localdate().year, min_value=0, max_value=9999
    )

    class Meta:
        model = AttestedBlock
        fields = [
            *("wins", "losses", "draws", "wins_by_stoppage", "losses_by_stoppage"),
            *("first_year", "last_year", "discipline", "bout_class"),
        ]


class RosterPersonSerializer(serializers.ModelSerializer[Profile]):
    country = CountryCodeField(required=False, allow_blank=True, help_text="An ISO 3166 code, such as TH.")

    class Meta:
        model = Profile
        fields = list(PERSON_DETAILS)


class NewcomerSerializer(RosterPersonSerializer):
    record = RosterRecordSerializer(required=False)
    role = serializers.ChoiceField(CrewRole.choices(), required=False)
    profile = ProfileField(required=False, help_text="Their public profile, if they have one. It is invited.")
    is_new = serializers.BooleanField(default=False, help_text="They are none of the possible matches.")

    class Meta(RosterPersonSerializer.Meta):
        fields = [*PERSON_DETAILS, "record", "role", "profile", "is_new"]
        extra_kwargs = {"name": {"required": False, "help_text": "It is needed unless `profile` is given."}}


class RosterLineSerializer(serializers.Serializer[RosterLine]):
    id = serializers.IntegerField(source="place.pk")
    profile = serializers.IntegerField(source="place.profile_id")
    name = serializers.CharField()
    status = serializers.ChoiceField(Membership.Status.choices, source="place.status")
    stage = serializers.ChoiceField(Stage.choices)
    details = serializers.SerializerMethodField(help_text="Null until they have joined.")
    consent_link = serializers.CharField(help_text="For their QR code. Empty if they have an account.")
    consented_at = serializers.DateTimeField(source="place.consented_at", allow_null=True)
    reason = serializers.CharField(source="place.reason", help_text="Why a reviewer sent the consent back.")
    waiting = serializers.IntegerField(help_text="Parts of their career that wait for review.")
    turned_down = serializers.IntegerField(help_text="Parts that were rejected or revoked.")

    @extend_schema_field(RosterPersonSerializer(allow_null=True))
    def get_details(self, line: RosterLine) -> Any:
        return RosterPersonSerializer(line.place.profile).data if line.place.is_joined else None


class RosterGuardianSerializer(serializers.Serializer[Any]):
    """These fields are for somebody under 18 only."""

    guardian_name = serializers.CharField(required=False, max_length=120)
    relationship = serializers.CharField(required=False, max_length=60)
    email = serializers.EmailField(required=False, max_length=254)
    phone = serializers.CharField(required=False, max_length=40)
    allows_photo = serializers.BooleanField(required=False)


def guardian_in(given: dict[str, Any]) -> GuardianConsent | None:
    """Return the unsaved consent of the guardian whom a request names, if it names one."""
    if "guardian_name" not in given:
        return None
    return GuardianConsent(
        **{name: given[name] for name in RosterGuardianSerializer().get_fields() if name in given}
    )
