"""The API for the queue."""

from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.services.lookup import actor
from bouts.games.hosted import ADAPTERS, MAIN_GAME
from bouts.matchmaking import pairing, queue
from bouts.models import QueuePlace, QueueStatus
from common.api.requests import known_body, validated
from common.errors import Conflict
from common.web import rate_limits


class QueueGame(serializers.Serializer[Any]):
    game = serializers.ChoiceField(list(ADAPTERS), default=MAIN_GAME)


# This only describes a request's fields. It is read by `QueueGame`, and then by the form of its game.
JoinQueue = type("JoinQueue", (QueueGame, *(adapter.entry_form for adapter in ADAPTERS.values())), {})


class QueuePlaceSerializer(serializers.Serializer[Any]):
    status = serializers.ChoiceField(
        QueueStatus.choices, help_text="It is `dropped` if the caller's deck could no longer be played."
    )
    game = serializers.ChoiceField(list(ADAPTERS), allow_null=True)
    bout = serializers.IntegerField(allow_null=True, help_text="Null until the caller is matched.")
    rating = serializers.FloatField(allow_null=True, help_text="The one that the caller is matched by.")
    reach = serializers.IntegerField(
        allow_null=True, help_text="How far from it an opponent's may be. Null once anybody will do."
    )
    joined_at = serializers.DateTimeField(allow_null=True)


def _reply(place: QueuePlace | None, status: int = 200) -> Response:
    facts: dict[str, object] = {"status": QueueStatus.OUT}
    if place:
        facts = {name: getattr(place, name) for name in ("status", "game", "rating", "joined_at")}
        facts |= {"bout": place.bout_id, "reach": pairing.reach_after(timezone.now() - place.joined_at)}
    return Response(QueuePlaceSerializer(facts).data, status=status, headers={"Cache-Control": "no-store"})


class Queue(APIView):
    permission_classes = [IsAuthenticated]

    @extend_schema(responses=QueuePlaceSerializer)
    def get(self, request: Request) -> Response:
        """Your place in the queue. Ask every few seconds: after ten of silence you are not matched."""
        return _reply(queue.check_in(actor(request)))

    @extend_schema(request=JoinQueue, responses={201: QueuePlaceSerializer})
    def post(self, request: Request) -> Response:
        """Wait for an opponent near your rating. With no `deck`, you bring your latest legal one, if any."""
        rate_limits.spend(request, "bouts")
        body = known_body(JoinQueue, request)
        adapter = ADAPTERS[validated(QueueGame, body)["game"]]
        return _reply(queue.join(actor(request), adapter, body, by_page=False), 201)

    @extend_schema(responses={204: None})
    def delete(self, request: Request) -> Response:
        """Leave the queue. The answer is 409 if you have just been matched."""
        if queue.leave(actor(request)):
            raise Conflict(_("You have just been matched, and your bout has begun."), code="matched")
        return Response(status=204)
