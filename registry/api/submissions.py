"""The API for claims and the parts of a career.

Every kind is listed, submitted, withdrawn and appealed in the same way.
"""

from typing import Any

from django.db.models import QuerySet
from django.http import FileResponse
from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import mixins, serializers, viewsets
from rest_framework.decorators import action
from rest_framework.parsers import MultiPartParser
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.services.lookup import actor, user_named
from common.api.fields import ID, id_field, search_field
from common.api.json_only import JsonParser
from common.api.requests import read_body, read_query
from common.errors import Refused
from common.front.limits import takes_files
from common.web import rate_limits
from registry.api.serializers import (
    BlockSerializer,
    ClaimSerializer,
    CorneringSerializer,
    CrewRoleSerializer,
    GuardianConsentSerializer,
    RecordEntryEditSerializer,
    RecordEntrySerializer,
    TitleSerializer,
)
from registry.models import (
    CAREER_PARTS,
    AttestedBlock,
    Claim,
    Cornering,
    CrewApplication,
    GuardianConsent,
    Profile,
    RecordEntry,
    Submission,
    Title,
)
from registry.review.search import search_filter
from registry.review.submission_details import for_display
from registry.services import submitting
from registry.services.access import kept_profile, managed_places, require_editor
from registry.services.claims import claim_profile
from registry.services.evidence import add_evidence, file_evidence, link_evidence
from registry.services.guardians import give_guardian_consent
from registry.uploads.protocol import MAX_BYTES
from registry.views.private_files import evidence_file


class AppealSerializer(serializers.Serializer[Any]):
    grounds = serializers.CharField()


class ProofSerializer(serializers.Serializer[Any]):
    link = serializers.CharField(required=False)
    file = serializers.FileField(required=False, help_text="A photo or PDF, sent as a multipart form.")


class AboutSerializer(serializers.Serializer[Any]):
    profile = id_field(required=False, help_text="Those about this person.")
    search = search_field("Part of a person's name or, for a bout, of its event's.")


@extend_schema_view(
    list=extend_schema(parameters=[AboutSerializer]),
    retrieve=extend_schema(description="One, with its status and evidence."),
)
class Submissions(mixins.ListModelMixin, mixins.RetrieveModelMixin, viewsets.GenericViewSet[Any]):
    permission_classes = [IsAuthenticated]
    lookup_value_regex = ID
    filterset_fields = ["status"]
    model: type[Submission]
    serializer_class: type[serializers.Serializer[Any]]

    def get_queryset(self) -> QuerySet[Any]:
        rows = self.model.objects.live()
        if getattr(self, "swagger_fake_view", False):
            return rows.none()
        user = actor(self.request)
        asked = read_query(AboutSerializer, self.request)
        if "profile" in asked:
            rows = rows.about(asked["profile"])
        if asked["search"]:
            rows = rows.filter(search_filter(self.model, asked["search"]))
        if not user.is_reviewer and self.model is Claim:
            rows = rows.filter(pk__in=user.claims.all())
        elif not user.is_reviewer:
            profile = kept_profile(user)
            people = [profile.pk] if profile else []
            if self.model in CAREER_PARTS:
                people += managed_places(user).values_list("profile", flat=True)
            rows = rows.about(*people)
        return for_display(rows.order_by("pk"))

    def _show(self, submission: Submission, status: int = 200) -> Response:
        return Response(self.get_serializer(self.model.objects.get(pk=submission.pk)).data, status)

    def create(self, request: Request) -> Response:
        """Submit one for review."""
        return self._show(self.submit(read_body(self.serializer_class, request)), 201)

    def submit(self, given: dict[str, Any]) -> Submission:
        profile = self.profile_in(given)
        return submitting.submit(actor(self.request), profile, self.model(**given))

    def profile_in(self, given: dict[str, Any]) -> Profile:
        """Take from a request's body the person whom it is about, who by default is the caller."""
        side = self.model.sides[0]
        profile: Profile | None = given.pop(side, None) or kept_profile(actor(self.request))
        if profile is None:
            raise Refused.about(side, _("Register or claim a profile first."), "no_profile")
        return profile

    def destroy(self, request: Request, pk: str) -> Response:
        """Withdraw one that no reviewer has decided."""
        submitting.withdraw(actor(request), self.get_object())
        return Response(status=204)

    @extend_schema(request=AppealSerializer)
    @action(["post"], detail=True)
    def appeal(self, request: Request, pk: str) -> Response:
        """Appeal against a rejection or revocation, once."""
        item = self.get_object()
        submitting.appeal(actor(request), item, read_body(AppealSerializer, request)["grounds"])
        return self._show(item)

    @extend_schema(request=ProofSerializer)
    @action(["post"], detail=True, parser_classes=[JsonParser, MultiPartParser])
    @takes_files(MAX_BYTES)
    def evidence(self, request: Request, pk: str) -> Response:
        """Add a link, a file or both as evidence."""
        rate_limits.spend(request, "uploads")
        item, given = self.get_object(), read_body(ProofSerializer, request)
        readers: dict[str, Any] = {"link": link_evidence, "file": file_evidence}
        add_evidence(actor(request), item, [readers[field](value) for field, value in given.items()])
        return self._show(item)


class Claims(Submissions):
    """The caller's claims to be somebody. A reviewer sees everybody's."""

    model = Claim
    serializer_class = ClaimSerializer

    def submit(self, given: dict[str, Any]) -> Submission:
        account = user_named(given.pop("user")) if "user" in given else None
        return claim_profile(actor(self.request), account=account, **given)


class GuardianConsents(Submissions):
    """The caller's guardians' consents, whose evidence is a signed note. A reviewer sees everybody's."""

    model = GuardianConsent
    serializer_class = GuardianConsentSerializer

    def create(self, request: Request) -> Response:
        """Submit one for review."""
        rate_limits.spend(request, "guardian_consents")
        return super().create(request)

    def submit(self, given: dict[str, Any]) -> Submission:
        user, profile = actor(self.request), self.profile_in(given)
        require_editor(user, profile)
        return give_guardian_consent(user, profile, GuardianConsent(**given))


class Entries(Submissions):
    """The bouts on the caller's record, whatever their status. A reviewer sees everybody's."""

    model = RecordEntry
    serializer_class = RecordEntrySerializer
    filterset_fields = ["status", "kind", "discipline"]

    @extend_schema(request=RecordEntryEditSerializer, responses={201: RecordEntrySerializer})
    @action(["post"], detail=True)
    def edit(self, request: Request, pk: str) -> Response:
        """Submit the whole corrected bout, from the caller's side. A verified one counts until this does."""
        edit = RecordEntry(**read_body(RecordEntryEditSerializer, request))
        return self._show(submitting.edit_entry(actor(request), self.get_object(), edit), 201)


class Titles(Submissions):
    """The caller's titles. A reviewer sees everybody's."""

    model = Title
    serializer_class = TitleSerializer
    filterset_fields = ["status", "level"]


class Blocks(Submissions):
    """The caller's blocks of attested bouts. A reviewer sees everybody's."""

    model = AttestedBlock
    serializer_class = BlockSerializer


class CrewRoles(Submissions):
    """The caller's roles in a corner. A reviewer sees everybody's."""

    model = CrewApplication
    serializer_class = CrewRoleSerializer


class Cornerings(Submissions):
    """The fighters whom the caller has cornered. A reviewer sees everybody's."""

    model = Cornering
    serializer_class = CorneringSerializer


class EvidenceFile(APIView):
    permission_classes = [IsAuthenticated]

    @extend_schema(responses={(200, "image/jpeg", "application/pdf"): OpenApiTypes.BINARY})
    def get(self, request: Request, pk: int) -> FileResponse:
        """A photo or PDF, for whoever supplied it and for reviewers."""
        return evidence_file(actor(request), pk)
