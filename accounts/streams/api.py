"""The API's stream of the caller's notifications."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import Count, Max, Q
from django.http import HttpResponseBase
from rest_framework import serializers
from rest_framework.decorators import api_view, permission_classes
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request

from accounts.api.notifications import NotificationSerializer
from accounts.models import Notification
from accounts.news.inbox import notifications_of, worded
from accounts.services.lookup import actor
from accounts.streams.rights import right_of
from common.push.feeds import Feed, Position, Update, json_message
from common.push.responses import api_stream, resumed_version
from common.push.schema import stream_schema

MOST_IN_A_MESSAGE = 100
# On PostgreSQL a notification may commit after one with a higher id, so the last id alone would skip it.
_IDS_REMEMBERED = 20


class NewsSerializer(serializers.Serializer[Any]):
    unread = serializers.IntegerField(help_text="How many of the caller's notifications are unread.")
    notifications = NotificationSerializer(many=True, help_text="Those since the last message, oldest first.")


@dataclass(frozen=True)
class NewsFeed(Feed):
    """A user's notifications. A version is the newest one's id with the number unread."""

    kind = "news"

    @classmethod
    def versions(cls, keys: Sequence[int]) -> dict[int, tuple[int, int]]:
        rows = Notification.objects.filter(user__in=keys).order_by().values_list("user")
        totals = rows.annotate(newest=Max("pk"), unread=Count("pk", filter=Q(read=False)))
        return dict.fromkeys(keys, (0, 0)) | {user: (newest, unread) for user, newest, unread in totals}

    def draw(self, position: Position) -> Update | None:
        newest, unread = version = self.versions([self.key])[self.key]
        if version == position.version:
            return None
        seen: tuple[int, ...] = position.seen or (newest,)
        unseen = notifications_of(self.key).filter(pk__gt=seen[0]).exclude(pk__in=seen).order_by("pk")
        sent = worded(unseen.filter(pk__lte=newest)[:MOST_IN_A_MESSAGE])
        seen = tuple(sorted([*seen, *(row.pk for row in sent)])[-_IDS_REMEMBERED:])
        # A message that is full leaves the stream behind, so that the next check sends more.
        reached = None if len(sent) == MOST_IN_A_MESSAGE else version
        news = NewsSerializer({"unread": unread, "notifications": sent}).data
        return Update(Position(reached, seen), json_message(news, seen[-1]))


@stream_schema(NewsSerializer)
@api_view(["GET"])
@permission_classes([IsAuthenticated])
def news_stream(request: Request) -> HttpResponseBase:
    """The caller's notifications as they arrive, as server-sent events.

    A message's id is that of the newest notification. The first has the number unread, and no notification
    unless the stream is resumed. Another comes when some are marked as read.
    """
    last = resumed_version(request)
    position = Position() if last is None else Position(seen=(last,))
    return api_stream(request, NewsFeed(actor(request).pk), position, right_of(request))
