from typing import Any

from django.db.models import QuerySet
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import generics, mixins, serializers, viewsets
from rest_framework.decorators import action
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.routers import SimpleRouter

from accounts.administration import Role, issue_reset_link, role_of, set_role
from accounts.lookup import actor, user_named
from accounts.models import Notification, User
from accounts.notifications import mark_read
from common.api import validated


class AccountSerializer(serializers.ModelSerializer[User]):
    role = serializers.SerializerMethodField()

    class Meta:
        model = User
        fields = ["id", "username", "role"]

    def get_role(self, user: User) -> Role:
        return role_of(user)


class RoleSerializer(serializers.Serializer[Any]):
    role = serializers.ChoiceField([role.value for role in Role])


class ResetLinkSerializer(serializers.Serializer[Any]):
    url = serializers.URLField()


class NotificationSerializer(serializers.ModelSerializer[Notification]):
    class Meta:
        model = Notification
        fields = ["id", "text", "path", "created_at", "read"]


class Me(generics.RetrieveAPIView[User]):
    """The account that the token belongs to."""

    permission_classes = [IsAuthenticated]
    serializer_class = AccountSerializer

    def get_object(self) -> User:
        return actor(self.request)


class Accounts(viewsets.GenericViewSet[User]):
    permission_classes = [IsAuthenticated]
    queryset = User.objects.none()
    lookup_field = "username"
    lookup_value_regex = r"[\w.@+-]+"

    @extend_schema(request=RoleSerializer, responses=AccountSerializer)
    @action(["post"], detail=True)
    def role(self, request: Request, username: str) -> Response:
        """Set an account's role. For administrators."""
        role = Role(validated(RoleSerializer, request.data)["role"])
        user = user_named(username)
        set_role(actor(request), user, role)
        return Response(AccountSerializer(user).data)

    @extend_schema(request=None, responses=ResetLinkSerializer)
    @action(["post"], detail=True, url_path="reset-link")
    def reset_link(self, request: Request, username: str) -> Response:
        """Issue a password reset link. For administrators."""
        return Response({"url": issue_reset_link(actor(request), user_named(username))})


class Notifications(mixins.ListModelMixin, viewsets.GenericViewSet[Notification]):
    """The caller's notifications, newest first."""

    permission_classes = [IsAuthenticated]
    queryset = Notification.objects.none()
    serializer_class = NotificationSerializer
    filterset_fields = ["read"]

    def get_queryset(self) -> QuerySet[Notification]:
        return Notification.objects.filter(user_id=self.request.user.pk or 0)

    @extend_schema(request=None, responses={204: None})
    @action(["post"], detail=True)
    def read(self, request: Request, pk: str) -> Response:
        """Mark this notification and all earlier ones as read."""
        mark_read(actor(request), up_to=self.get_object().pk)
        return Response(status=204)


router = SimpleRouter()
router.register("accounts", Accounts)
router.register("notifications", Notifications)
urlpatterns = [path("me/", Me.as_view(), name="me"), *router.urls]
