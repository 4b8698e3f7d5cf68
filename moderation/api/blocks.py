"""The API by which a player blocks another."""

import django_filters
from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.models import Block
from accounts.services.lookup import actor, user_or_404, viewer
from common.web import rate_limits
from moderation.services import blocking


class BlockedPlayerSerializer(serializers.ModelSerializer[Block]):
    username = serializers.CharField(source="blocked.username")

    class Meta:
        model = Block
        fields = ["username", "created_at"]


class BlockedFilter(django_filters.FilterSet):  # type: ignore[misc]
    search = django_filters.CharFilter("blocked__username", "icontains", label="Part of a username.")


class BlockedPlayers(generics.ListAPIView[Block]):
    """The players whom the caller blocks, newest first."""

    permission_classes = [IsAuthenticated]
    queryset = Block.objects.none()
    serializer_class = BlockedPlayerSerializer
    filterset_class = BlockedFilter

    def get_queryset(self) -> QuerySet[Block]:
        user = viewer(self.request)
        return blocking.blocks_of(user) if user else Block.objects.none()


class Blocking(APIView):
    permission_classes = [IsAuthenticated]

    @extend_schema(request=None, responses=BlockedPlayerSerializer)
    def post(self, request: Request, username: str) -> Response:
        """Block a player. The two can then neither challenge each other, share a table nor trade."""
        rate_limits.spend(request, "blocks")
        return Response(BlockedPlayerSerializer(blocking.block(actor(request), user_or_404(username))).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, username: str) -> Response:
        """Stop blocking a player."""
        blocking.unblock(actor(request), user_or_404(username))
        return Response(status=204)
