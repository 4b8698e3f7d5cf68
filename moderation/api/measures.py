"""The API by which moderators rename, hide and suspend, and undo that."""

from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.permissions import IsAdminUser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.services.lookup import actor, user_or_404
from common.api.requests import read_body
from common.errors import Conflict
from moderation.api.subjects import AboutSubjects, AboutSubjectSerializer, SubjectRequest
from moderation.models import TEXT_LENGTH, Action, Measure
from moderation.services import measures
from moderation.subjects.lookup import SUBJECTS, add_subjects, id_of, subject_or_404
from moderation.subjects.players import PlayerSubject

TEXT_FIELDS = list(dict.fromkeys(field for subject in SUBJECTS.values() for field in subject.texts))
_REASON = "The person concerned reads it."


class NewMeasureSerializer(SubjectRequest):
    action = serializers.ChoiceField(Action.choices)
    reason = serializers.CharField(max_length=TEXT_LENGTH, help_text=_REASON)
    field = serializers.ChoiceField(TEXT_FIELDS, default="name", help_text="The text that `rename` replaces.")
    text = serializers.CharField(
        max_length=TEXT_LENGTH,
        default="",
        allow_blank=True,
        help_text="Its replacement. If empty, a name becomes a neutral one and other text is cleared.",
    )


class MeasureSerializer(AboutSubjectSerializer):
    action = serializers.ChoiceField(Action.choices)
    before = serializers.JSONField(help_text="What it replaced, by field.")
    after = serializers.JSONField()
    moderator = serializers.CharField(source="moderator.username")
    undone_at = serializers.DateTimeField(allow_null=True)


class UndoSerializer(serializers.Serializer[Any]):
    reason = serializers.CharField(
        max_length=TEXT_LENGTH, default="", allow_blank=True, help_text="For the audit log."
    )


class SuspendSerializer(serializers.Serializer[Any]):
    reason = serializers.CharField(max_length=TEXT_LENGTH, help_text=_REASON)


class Measures(AboutSubjects):
    """What moderators have done, newest first."""

    permission_classes = [IsAdminUser]
    queryset = Measure.objects.select_related("moderator")
    serializer_class = MeasureSerializer
    filterset_fields = ["kind", "action"]

    @extend_schema(request=NewMeasureSerializer, responses={201: MeasureSerializer})
    def create(self, request: Request) -> Response:
        """Rename, hide or suspend. This closes the open reports that it answers."""
        given = read_body(NewMeasureSerializer, request)
        kind, what = given.pop("kind"), Action(given.pop("action"))
        subject = subject_or_404(kind, id_of(kind, given.pop("subject")))
        return self.show(measures.take_measure(actor(request), subject, what, **given), 201)

    @extend_schema(request=UndoSerializer)
    @action(["post"], detail=True)
    def undo(self, request: Request, pk: str) -> Response:
        """Put back what a measure changed."""
        measure = self.get_object()
        measures.undo(actor(request), measure, **read_body(UndoSerializer, request))
        return self.show(measure)


class Suspension(APIView):
    permission_classes = [IsAdminUser]

    @extend_schema(request=SuspendSerializer, responses=MeasureSerializer)
    def post(self, request: Request, username: str) -> Response:
        """Suspend an account. This ends its sessions, tokens and streams, and stops new ones."""
        player, reason = PlayerSubject(user_or_404(username)), read_body(SuspendSerializer, request)["reason"]
        measure = measures.take_measure(actor(request), player, Action.SUSPEND, reason)
        add_subjects([measure])
        return Response(MeasureSerializer(measure).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, username: str) -> Response:
        """Lift an account's suspension."""
        standing = measures.measures_on(PlayerSubject(user_or_404(username))).filter(undone_at=None)
        measure = standing.filter(action=Action.SUSPEND).first()
        if measure is None:
            raise Conflict(_("That account is not suspended."), code="not_suspended")
        measures.undo(actor(request), measure)
        return Response(status=204)
