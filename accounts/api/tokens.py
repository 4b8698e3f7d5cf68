"""The API for the caller's own tokens."""

from typing import Any

import django_filters
from django.db.models import QuerySet
from drf_spectacular.utils import OpenApiParameter, extend_schema
from knox.models import AuthToken
from rest_framework import mixins, serializers, viewsets
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.models import TOKEN_NAME_LENGTH
from accounts.scopes import Scope
from accounts.services import tokens
from accounts.services.lookup import actor
from common.api.fields import ListField
from common.api.requests import read_body


class TokenSerializer(serializers.Serializer[Any]):
    id = serializers.CharField(source="token_key", read_only=True, help_text="The token's first characters.")
    name = serializers.CharField(max_length=TOKEN_NAME_LENGTH)
    created_at = serializers.DateTimeField(source="created", read_only=True)
    scopes = ListField(
        child=serializers.ChoiceField(Scope.choices),
        required=False,
        allow_null=True,
        min_length=1,
        max_length=len(Scope),
        help_text="What it is limited to. Null for a token that can do all that its owner can.",
    )
    expires_at = serializers.DateTimeField(
        source="expiry",
        required=False,
        allow_null=True,
        help_text="Null for never. A new token expires no later than the one that makes it.",
    )


class NewTokenSerializer(TokenSerializer):
    token = serializers.CharField(read_only=True, help_text="Given only this once.")


class TokenFilter(django_filters.FilterSet):  # type: ignore[misc]
    search = django_filters.CharFilter("label__name", "icontains", label="Part of a name.")


class Tokens(mixins.ListModelMixin, viewsets.GenericViewSet[AuthToken]):
    """The caller's API tokens, newest first."""

    permission_classes = [IsAuthenticated]
    queryset = AuthToken.objects.none()
    serializer_class = TokenSerializer
    filterset_class = TokenFilter
    lookup_url_kwarg = "id"
    lookup_value_regex = "[0-9a-f]+"

    def get_queryset(self) -> QuerySet[AuthToken]:
        return tokens.tokens_of(actor(self.request))

    @extend_schema(responses={201: NewTokenSerializer})
    def create(self, request: Request) -> Response:
        """Make a token."""
        asked = read_body(TokenSerializer, request)
        maker = request.auth if isinstance(request.auth, AuthToken) else None
        token = tokens.create_token(
            actor(request), asked["name"], asked.get("scopes"), asked.get("expiry"), maker=maker
        )
        row = next(row for row in self.get_queryset() if token.startswith(row.token_key))
        row.token = token
        return Response(NewTokenSerializer(row).data, status=201, headers={"Cache-Control": "no-store"})

    @extend_schema(parameters=[OpenApiParameter("id", str, "path", pattern="^[0-9a-f]+$")])
    def destroy(self, request: Request, id: str) -> Response:
        """Revoke a token, which may be the one that this is sent with."""
        tokens.revoke_token(actor(request), id)
        return Response(status=204)
