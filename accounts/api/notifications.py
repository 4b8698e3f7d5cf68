"""The API for the caller's notifications."""

from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers, viewsets
from rest_framework.decorators import action
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.models import Notification
from accounts.news.inbox import mark_read, notifications_of, worded
from accounts.services.lookup import actor
from common.api.fields import ID, PageField


class NotificationSerializer(serializers.ModelSerializer[Notification]):
    text = serializers.CharField()
    page = PageField("path", allow_null=True)
    kind = serializers.CharField(
        source="news.kind",
        allow_null=True,
        help_text="What happened, such as `bout.finished`. Null for one stored by release 1.",
    )

    class Meta:
        model = Notification
        fields = ["id", "kind", "text", "page", "created_at", "read"]


class Notifications(mixins.ListModelMixin, viewsets.GenericViewSet[Notification]):
    """The caller's notifications, newest first."""

    permission_classes = [IsAuthenticated]
    queryset = Notification.objects.none()
    serializer_class = NotificationSerializer
    filterset_fields = ["read"]
    lookup_value_regex = ID

    def get_queryset(self) -> QuerySet[Notification]:
        return notifications_of(self.request.user.pk or 0)

    def paginate_queryset(self, queryset: Any) -> list[Any]:
        return worded(super().paginate_queryset(queryset) or [])

    @extend_schema(request=None, responses={204: None})
    @action(["post"], detail=True)
    def read(self, request: Request, pk: str) -> Response:
        """Mark this notification and all earlier ones as read."""
        mark_read(actor(request), up_to=self.get_object().pk)
        return Response(status=204)
