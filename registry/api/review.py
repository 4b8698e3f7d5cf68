"""The API for the review queue and for every decision that a reviewer can make in the admin."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import mixins, viewsets
from rest_framework.decorators import action
from rest_framework.permissions import IsAdminUser
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.services.lookup import actor
from common.api.fields import ID
from common.api.requests import read_body, read_query
from common.errors import NotFound
from registry.api.review_serializers import (
    DecisionEffectsSerializer,
    DossierSerializer,
    IdentitySerializer,
    LinkOpponentSerializer,
    MergeSerializer,
    QueuedSerializer,
    QueueQuery,
    RefuseSerializer,
    RevokeEventSerializer,
    SettleMentionsSerializer,
    TitleLevelSerializer,
    VerifySerializer,
)
from registry.models import SUBMISSIONS, Profile, RecordEntry, Submission, Title
from registry.models.submissions import profile_ids_of
from registry.review.flags import flags_of, profile_flags
from registry.review.previews import effects_of, if_all_verified, people_concerned
from registry.review.submission_details import for_display
from registry.services import merging, profiles, queue, rejecting, verifying
from registry.services.settling_mentions import people_in, settle_mentions


@extend_schema_view(list=extend_schema(parameters=[QueueQuery]))
class ReviewQueue(mixins.ListModelMixin, viewsets.GenericViewSet[Profile]):
    """The people who have something waiting for review, longest first."""

    permission_classes = [IsAdminUser]
    queryset = Profile.objects.none()
    serializer_class = QueuedSerializer
    lookup_value_regex = ID

    def get_queryset(self) -> QuerySet[Profile]:
        people = Profile.objects.current()
        if self.action != "list" or getattr(self, "swagger_fake_view", False):
            return people
        reviewer, asked = actor(self.request), read_query(QueueQuery, self.request)
        found = people.search(asked["search"]).filter(
            queue.held_by(asked["held"], reviewer), queue.waiting_with(asked["kind"])
        )
        return queue.queue_for(reviewer, found.select_related("reviewer"))

    @extend_schema(responses=DossierSerializer)
    def retrieve(self, request: Request, pk: str) -> Response:
        """What waits about one profile, with the flags."""
        profile = self.get_object()
        items = [
            item
            for model in SUBMISSIONS
            for item in for_display(model.objects.waiting().about(profile.pk).order_by("pk"))
        ]
        waiting = [
            {"submission": item.noun, "id": item.pk, "summary": item, "appeal": item.appeal, "flags": flags}
            for item, flags in flags_of(items).items()
        ]
        dossier = {
            "flags": profile_flags(profile),
            "waiting": waiting,
            "mentions": profile.mentions.waiting().with_rows(),
            "if_all_verified": if_all_verified(profile),
        }
        return Response(DossierSerializer(dossier).data)

    @extend_schema(request=None, responses={204: None})
    @action(["post"], detail=True)
    def take(self, request: Request, pk: str) -> Response:
        """Take the person from the pool."""
        queue.take(actor(request), [self.get_object()])
        return Response(status=204)

    @extend_schema(request=None, responses={204: None})
    @action(["post"], detail=True)
    def release(self, request: Request, pk: str) -> Response:
        """Return the person to the pool."""
        queue.release(actor(request), [self.get_object()])
        return Response(status=204)


def _find(items: list[dict[str, Any]]) -> list[Submission]:
    found: list[Submission] = []
    for model in SUBMISSIONS:
        ids = {item["id"] for item in items if item["submission"] == model.noun}
        rows = model.objects.live().in_bulk(ids)
        if missing := ids - rows.keys():
            raise NotFound(_("There is no %(kind)s %(id)s.") % {"kind": model.noun, "id": min(missing)})
        found += rows.values()
    return found


def _decide(given: dict[str, Any], people: Iterable[int], decision: Callable[[], None]) -> Response:
    effects = effects_of(decision, people, preview=given["preview"])
    return Response(DecisionEffectsSerializer({"effects": effects}).data)


class Review(viewsets.ViewSet):
    permission_classes = [IsAdminUser]

    @extend_schema(request=VerifySerializer, responses=DecisionEffectsSerializer)
    @action(["post"], detail=False)
    def verify(self, request: Request) -> Response:
        """Verify submissions, all or none. Verifying a claim approves it."""
        given = read_body(VerifySerializer, request)
        items, found = given["items"], _find(given["items"])
        decision = partial(
            verifying.verify,
            actor(request),
            found,
            levels={item["id"]: item["level"] for item in items if item["submission"] == "title"},
            roles={item["id"]: item["role"] for item in items if item["submission"] == "role"},
            separate_bouts=given["separate_bouts"],
        )
        return _decide(given, people_concerned(found), decision)

    @extend_schema(request=RefuseSerializer, responses=DecisionEffectsSerializer)
    @action(["post"], detail=False)
    def reject(self, request: Request) -> Response:
        """Reject submissions that are waiting."""
        return self._refuse(request, rejecting.reject)

    @extend_schema(request=RefuseSerializer, responses=DecisionEffectsSerializer)
    @action(["post"], detail=False)
    def revoke(self, request: Request) -> Response:
        """Revoke submissions that were verified."""
        return self._refuse(request, rejecting.revoke)

    def _refuse(self, request: Request, service: Callable[..., None]) -> Response:
        given = read_body(RefuseSerializer, request)
        found = _find(given["items"])
        return _decide(given, profile_ids_of(found), partial(service, actor(request), found, given["reason"]))

    @extend_schema(
        request=RevokeEventSerializer,
        responses=DecisionEffectsSerializer,
    )
    @action(["post"], detail=False, url_path="revoke-event")
    def revoke_event(self, request: Request) -> Response:
        """Revoke every bout of one event in one year."""
        given = read_body(RevokeEventSerializer, request)
        event = given["event"], given["year"]
        people = profile_ids_of(rejecting.entries_of_event(*event))
        return _decide(
            given, people, partial(rejecting.revoke_event, actor(request), *event, given["reason"])
        )

    @extend_schema(request=MergeSerializer, responses=DecisionEffectsSerializer)
    @action(["post"], detail=False)
    def merge(self, request: Request) -> Response:
        """Make one profile of two. `review/doubles/` with `merged_with` lists the pairs to answer for."""
        given = read_body(MergeSerializer, request)
        answers = {name: given[name] for name in ("same_bouts", "separate_bouts")}
        decision = partial(merging.merge, actor(request), given["keep"], given["duplicate"], **answers)
        return _decide(given, [given["keep"].pk], decision)

    @extend_schema(
        request=LinkOpponentSerializer,
        responses=DecisionEffectsSerializer,
    )
    @action(["post"], detail=False, url_path="link-opponent")
    def link_opponent(self, request: Request) -> Response:
        """Put a bout on the opponent's record too, or with null take it off."""
        given = read_body(LinkOpponentSerializer, request)
        entry, opponent = get_object_or_404(RecordEntry.objects.live(), pk=given["entry"]), given["opponent"]
        decision = partial(
            verifying.link_opponent, actor(request), entry, opponent, separate_bouts=given["separate_bouts"]
        )
        return _decide(given, [*entry.profile_ids, *([opponent.pk] if opponent else [])], decision)

    @extend_schema(
        request=TitleLevelSerializer,
        responses=DecisionEffectsSerializer,
    )
    @action(["post"], detail=False, url_path="title-level")
    def title_level(self, request: Request) -> Response:
        """Correct the level of a verified title."""
        given = read_body(TitleLevelSerializer, request)
        title = get_object_or_404(Title.objects.live(), pk=given["title"])
        decision = partial(verifying.change_title_level, actor(request), title, given["level"])
        return _decide(given, title.profile_ids, decision)

    @extend_schema(
        request=SettleMentionsSerializer,
        responses=DecisionEffectsSerializer,
    )
    @action(["post"], detail=False, url_path="settle-mentions")
    def settle_mentions(self, request: Request) -> Response:
        """Link, clear or restore the hidden name of somebody who has withdrawn."""
        given = read_body(SettleMentionsSerializer, request)
        decision = partial(settle_mentions, actor(request), given["mentions"], given["outcome"])
        return _decide(given, people_in(given["mentions"]), decision)

    @extend_schema(request=IdentitySerializer, responses={204: None})
    @action(["post"], detail=False)
    def identity(self, request: Request) -> Response:
        """Record whether the identity of somebody without an account is verified."""
        profiles.set_identity_verified(actor(request), **read_body(IdentitySerializer, request))
        return Response(status=204)
