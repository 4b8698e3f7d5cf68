"""The API for who the caller is, and an administrator's list of accounts."""

from typing import Any

import django_filters
from django.db.models import Q, QuerySet
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import generics, serializers, viewsets
from rest_framework.decorators import action
from rest_framework.permissions import BasePermission, IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.models import User
from accounts.services.administration import (
    Role,
    having_role,
    issue_reset_link,
    revoke_tokens,
    role_of,
    set_role,
)
from accounts.services.lookup import actor, user_or_404
from accounts.usernames import USERNAME_IN_URL
from common.api.requests import read_body


class AccountSerializer(serializers.ModelSerializer[User]):
    role = serializers.SerializerMethodField()
    guest = serializers.BooleanField(source="is_guest", help_text="It has no password yet.")
    bot = serializers.BooleanField(source="is_bot", help_text="A program plays it.")
    suspended = serializers.BooleanField(source="is_suspended")
    created_at = serializers.DateTimeField(source="date_joined")
    last_login_at = serializers.DateTimeField(source="last_login", allow_null=True)
    email = serializers.CharField(help_text="Empty if none was given.")

    class Meta:
        model = User
        fields = ["username", "email", "role", "guest", "bot", "suspended", "created_at", "last_login_at"]

    def get_role(self, user: User) -> Role:
        return role_of(user)


class RoleSerializer(serializers.Serializer[Any]):
    role = serializers.ChoiceField([role.value for role in Role])


class ResetLinkSerializer(serializers.Serializer[Any]):
    url = serializers.URLField()


class Me(generics.RetrieveAPIView[User]):
    """The account that the token belongs to."""

    permission_classes = [IsAuthenticated]
    serializer_class = AccountSerializer

    def get_object(self) -> User:
        return actor(self.request)


class IsAdministrator(BasePermission):
    message = "Only an administrator can do that."

    def has_permission(self, request: Request, view: APIView) -> bool:
        return actor(request).is_administrator


class AccountFilter(django_filters.FilterSet):  # type: ignore[misc]
    search = django_filters.CharFilter(method="matching", label="Part of a username or an email address.")
    role = django_filters.ChoiceFilter(method="with_role", choices=[(role.value,) * 2 for role in Role])

    def matching(self, users: QuerySet[User], name: str, text: str) -> QuerySet[User]:
        return users.filter(Q(username__icontains=text) | Q(email__icontains=text))

    def with_role(self, users: QuerySet[User], name: str, role: str) -> QuerySet[User]:
        return users.filter(having_role(role))


@extend_schema_view(retrieve=extend_schema(description="One account."))
class Accounts(viewsets.ReadOnlyModelViewSet[User]):
    """Every account, by username."""

    permission_classes = [IsAdministrator]
    queryset = User.objects.filter(is_active=True).order_by("username")
    serializer_class = AccountSerializer
    filterset_class = AccountFilter
    lookup_field = "username"
    lookup_value_regex = USERNAME_IN_URL

    def get_object(self) -> User:
        return user_or_404(self.kwargs["username"])

    @extend_schema(request=RoleSerializer, responses=AccountSerializer)
    @action(["post"], detail=True)
    def role(self, request: Request, username: str) -> Response:
        """Set an account's role."""
        role = Role(read_body(RoleSerializer, request)["role"])
        user = self.get_object()
        set_role(actor(request), user, role)
        return Response(AccountSerializer(user).data)

    @extend_schema(request=None, responses=ResetLinkSerializer)
    @action(["post"], detail=True, url_path="reset-link")
    def reset_link(self, request: Request, username: str) -> Response:
        """Issue a password reset link."""
        return Response({"url": issue_reset_link(actor(request), self.get_object())})

    @extend_schema(request=None, responses={204: None})
    @action(["post"], detail=True, url_path="revoke-tokens")
    def revoke_tokens(self, request: Request, username: str) -> Response:
        """Revoke all of an account's API tokens, and switch off its webhooks."""
        revoke_tokens(actor(request), self.get_object())
        return Response(status=204)
