"""The stream that tells the lobby when its lists have changed."""

import zlib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Count, Max, Q, Sum
from django.http import HttpRequest, HttpResponseBase
from django.urls import reverse
from django.views.decorators.http import require_safe

from accounts.models import User
from accounts.services.lookup import viewer
from accounts.streams.pages import stream_for_page
from bouts.matchmaking.queue import waiting_by_game
from bouts.models import Bout, Seat, Status
from bouts.models.table import LOBBY
from common.push.feeds import Nudge, Position
from common.push.responses import whole_number

_OPEN = (Status.WAITING, Status.LIVE)


@dataclass(frozen=True)
class TablesFeed(Nudge):
    """The tables that anybody sees. No row holds their version, so it is a checksum of them."""

    kind = "lobby"

    @classmethod
    def versions(cls, keys: Sequence[int]) -> dict[int, int]:
        totals = Bout.objects.filter(status__in=_OPEN).aggregate(
            Count("id"), Sum("id"), waiting=Sum("version", filter=Q(status=Status.WAITING))
        )
        return {LOBBY: _checksum([totals, Bout.objects.aggregate(Max("id")), waiting_by_game()])}


@dataclass(frozen=True)
class TurnsFeed(Nudge):
    """Which of a user's bouts wait for them. A turn on a live clock is no news, so the check finds it."""

    kind = "news"
    check_seconds = 2

    @classmethod
    def versions(cls, keys: Sequence[int]) -> dict[int, int]:
        seats = Seat.objects.filter(user__in=keys, bout__status__in=_OPEN).order_by("bout")
        turns = defaultdict(list)
        for user, bout, deadline in seats.values_list("user", "bout", "deadline"):
            turns[user].append((bout, deadline is None))
        return {user: _checksum(turns[user]) for user in keys}


def lobby_stream_url(user: User | None) -> str:
    """Return the address of the stream of a lobby that is about to be drawn."""
    versions = {name: feed.version() for name, feed in _feeds(user).items()}
    return reverse("bouts:lobby_stream", query=versions)


@require_safe
def lobby_stream(request: HttpRequest) -> HttpResponseBase:
    feeds = _feeds(viewer(request)).items()
    return stream_for_page(
        request, {feed: Position(whole_number(request.GET.get(name))) for name, feed in feeds}, poll_seconds=5
    )


def _feeds(user: User | None) -> dict[str, Nudge]:
    return {"tables": TablesFeed(LOBBY)} | ({"turns": TurnsFeed(user.pk)} if user else {})


def _checksum(facts: object) -> int:
    return zlib.crc32(repr(facts).encode())
