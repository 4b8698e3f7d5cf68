"""The API for the people on a roster: by their account, or with none by the key in their QR code."""

from typing import Any

from django.db.models import QuerySet
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import mixins, serializers, viewsets
from rest_framework.decorators import action
from rest_framework.permissions import AllowAny, IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.services.lookup import actor, viewer
from common.api.fields import ID, id_field
from common.api.requests import read_body
from common.web import rate_limits
from registry.api.organisation_serializers import (
    OrganisationSerializer,
    RosterGuardianSerializer,
    guardian_in,
)
from registry.api.serializers import ClaimSerializer
from registry.models import Membership, Organisation
from registry.organisations import consenting, leaving, rosters
from registry.organisations.matching import gyms_typed_by
from registry.services.access import kept_profile


class MembershipSerializer(serializers.ModelSerializer[Membership]):
    gym = OrganisationSerializer(read_only=True)

    class Meta:
        model = Membership
        fields = ["id", "gym", "status", "confirmed_at"]


class NewMembershipSerializer(serializers.Serializer[Any]):
    gym = serializers.PrimaryKeyRelatedField[Organisation](
        queryset=Organisation.objects.public().gyms(), pk_field=id_field()
    )


class GymMatchesSerializer(serializers.Serializer[Any]):
    gyms = OrganisationSerializer(many=True)


class KeyedPlaceSerializer(serializers.ModelSerializer[Membership]):
    key = serializers.SerializerMethodField(help_text="The key to keep. Consenting gives a new, private one.")
    name = serializers.CharField(source="name_on_link")
    gym = serializers.CharField(source="gym.name")
    wants_consent = serializers.BooleanField()
    needs_guardian = serializers.BooleanField()
    lacks_birth_date = serializers.BooleanField()

    class Meta:
        model = Membership
        fields = [
            *("key", "name", "gym", "status", "wants_consent", "needs_guardian", "lacks_birth_date"),
            *("consented_at", "confirmed_at"),
        ]

    def get_key(self, place: Membership) -> str:
        return str(self.context["key"])


class KeyedConsentSerializer(RosterGuardianSerializer):
    birth_date = serializers.DateField(required=False, help_text="It is needed if `lacks_birth_date`.")


class TakeOverSerializer(serializers.Serializer[Any]):
    statement = serializers.CharField(default="", allow_blank=True, max_length=2000)


class Memberships(mixins.ListModelMixin, viewsets.GenericViewSet[Membership]):
    """The caller's own gym, invitations and requests."""

    permission_classes = [IsAuthenticated]
    queryset = Membership.objects.none()
    serializer_class = MembershipSerializer
    filterset_fields = ["status"]
    lookup_value_regex = ID

    def get_queryset(self) -> QuerySet[Membership]:
        profile = None if getattr(self, "swagger_fake_view", False) else kept_profile(actor(self.request))
        return rosters.places_shown_to(profile) if profile else Membership.objects.none()

    @extend_schema(request=NewMembershipSerializer, responses={201: MembershipSerializer})
    def create(self, request: Request) -> Response:
        """Ask to join a gym. Once a manager agrees, its managers see the caller's private details."""
        rate_limits.spend(request, "rosters")
        place = rosters.ask_to_join(actor(request), read_body(NewMembershipSerializer, request)["gym"])
        return Response(MembershipSerializer(place).data, 201)

    def destroy(self, request: Request, pk: str) -> Response:
        """Leave a gym, decline its invitation or take back a request."""
        leaving.leave(actor(request), self.get_object())
        return Response(status=204)

    @extend_schema(request=None)
    @action(["post"], detail=True)
    def accept(self, request: Request, pk: str) -> Response:
        """Accept a gym's invitation, and leave any other gym."""
        rosters.accept(actor(request), place := self.get_object())
        return Response(MembershipSerializer(place).data)

    @extend_schema(responses=GymMatchesSerializer)
    @action(["get"], detail=False)
    def matches(self, request: Request) -> Response:
        """The verified gyms that the name typed on the caller's profile may be."""
        profile = kept_profile(actor(request))
        return Response(GymMatchesSerializer({"gyms": gyms_typed_by(profile) if profile else []}).data)


@extend_schema(parameters=[OpenApiParameter("key", OpenApiTypes.STR, OpenApiParameter.PATH)])
class Consents(viewsets.GenericViewSet[Membership]):
    permission_classes = [AllowAny]
    queryset = Membership.objects.none()
    serializer_class = KeyedPlaceSerializer
    lookup_url_kwarg = "key"
    lookup_value_regex = r"[-\w]{1,40}"

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        rate_limits.spend(request, "roster_links")

    def retrieve(self, request: Request, key: str) -> Response:
        """The place that a QR code's key, or a person's own key, opens. It needs no account."""
        return Response(KeyedPlaceSerializer(consenting.place_with_key(key), context={"key": key}).data)

    @extend_schema(request=KeyedConsentSerializer)
    @action(["post"], detail=True)
    def give(self, request: Request, key: str) -> Response:
        """Consent to a card and to the gym, for a reviewer to confirm."""
        given = read_body(KeyedConsentSerializer, request)
        place = consenting.consent_by_key(
            key, viewer(request), birth_date=given.get("birth_date"), guardian=guardian_in(given)
        )
        return Response(
            KeyedPlaceSerializer(place, context={"key": place.own_key if place.consented_at else key}).data
        )

    @extend_schema(request=None, responses={204: None})
    @action(["post"], detail=True)
    def leave(self, request: Request, key: str) -> Response:
        """Leave the gym, or decline its invitation. A published card stays."""
        consenting.leave_by_key(key, viewer(request))
        return Response(status=204)

    @extend_schema(request=None, responses={204: None})
    @action(["post"], detail=True)
    def withdraw(self, request: Request, key: str) -> Response:
        """Leave the gym and withdraw consent. This retires the cards and deletes the photo."""
        consenting.withdraw_by_key(key, viewer(request))
        return Response(status=204)

    @extend_schema(request=TakeOverSerializer, responses={201: ClaimSerializer})
    @action(["post"], detail=True, url_path="take-over", permission_classes=[IsAuthenticated])
    def take_over(self, request: Request, key: str) -> Response:
        """Claim the profile for the caller's account. A reviewer decides."""
        claim = consenting.take_over(actor(request), key, **read_body(TakeOverSerializer, request))
        return Response(ClaimSerializer(claim, context={"request": request}).data, 201)
