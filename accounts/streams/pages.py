"""Gives every page's stream the count of unread notifications, so that a tab needs only one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from django.http import HttpRequest, HttpResponseBase
from django.views.decorators.http import require_safe

from accounts.news.inbox import unread_by_user
from accounts.services.lookup import actor, viewer
from accounts.streams.rights import right_of
from common.push import responses
from common.push.feeds import RELOAD, Feed, Position, Update, message

_BADGE_POLL_SECONDS = 30


@dataclass(frozen=True)
class UnreadFeed(Feed):
    """The number on a user's bell, which serves as its own version."""

    kind = "news"

    @classmethod
    def versions(cls, keys: Sequence[int]) -> dict[int, int]:
        return unread_by_user(keys)

    def draw(self, position: Position) -> Update | None:
        unread = self.versions([self.key])[self.key]
        return (
            None if unread == position.version else Update(Position(unread), message(unread, name="unread"))
        )


def stream_for_page(request: HttpRequest, feeds: Mapping[Feed, Position], **timing: int) -> HttpResponseBase:
    """Answer a page's request to follow these feeds. `timing` is passed to `responses.page_stream`."""
    user = viewer(request)
    if _viewer_has_changed(request):
        return responses.events_reply(RELOAD if user else message("logged-out", name="reload"))
    if user and "unread" in request.GET:
        feeds = {**feeds, UnreadFeed(user.pk): Position(responses.whole_number(request.GET["unread"]))}
    return responses.page_stream(request, feeds, right_of(request), **timing)


@require_safe
def badge_stream(request: HttpRequest) -> HttpResponseBase:
    """Answer a page on which nothing is live but the bell."""
    if not _viewer_has_changed(request):
        actor(request)
    return stream_for_page(request, {}, poll_seconds=_BADGE_POLL_SECONDS)


def _viewer_has_changed(request: HttpRequest) -> bool:
    """Return whether somebody has logged in or out since the page was drawn, so that it is not theirs."""
    user = viewer(request)
    now = str(user.pk) if user else ""
    return request.GET.get("viewer", now) != now
