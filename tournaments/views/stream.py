"""The stream that tells an event's pages when it has changed."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.http import HttpRequest, HttpResponseBase
from django.views.decorators.http import require_safe

from accounts.streams.pages import stream_for_page
from common.push.feeds import Nudge, Position
from common.push.responses import resumed_version
from tournaments.models import Tournament


@dataclass(frozen=True)
class EventPageFeed(Nudge):
    kind = "tournament"
    check_seconds = 2

    @classmethod
    def versions(cls, keys: Sequence[int]) -> dict[int, int]:
        return Tournament.versions(keys)


@require_safe
def event_stream(request: HttpRequest, pk: int) -> HttpResponseBase:
    return stream_for_page(request, {EventPageFeed(pk): Position(resumed_version(request))}, poll_seconds=2)
