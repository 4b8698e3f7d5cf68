"""The streams that keep a bout's page and its waiting room up to date."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from accounts.services.lookup import viewer
from accounts.streams.pages import stream_for_page
from bouts.live.feeds import BoutFeed
from bouts.models import Bout, Status
from bouts.services.access import Viewpoint
from bouts.views.table_context import catch_up_context, grounds_of_stakes, whole_table_context
from common.push.feeds import RELOAD, Feed, Position, Update, html_message
from common.push.responses import HEARTBEAT_SECONDS, resumed_version, whole_number

# A player's page must find out that its stream is dead with most of the shortest clock still to run.
PLAYERS_HEARTBEAT_SECONDS = 4


class Seen(NamedTuple):
    """How many of a bout's events a page has, and the grounds of the stakes that it shows, where known."""

    events: int | None
    stakes: Hashable = None


@dataclass(frozen=True)
class TableFeed(BoutFeed):
    """Sends a page the regions of its table that may have changed, and the commentary that it lacks."""

    hints: bool = False

    def draw(self, position: Position) -> Update | None:
        viewpoint = Viewpoint.at_table(self.key, self.player)
        bout, seen = viewpoint.bout, position.seen
        if bout.version == position.version:
            return Update(Position(bout.version, seen._replace(events=bout.event_count)), b"")
        if not bout.has_table:
            return Update(Position(bout.version, seen), RELOAD, is_last=True)
        now = Position(bout.version, Seen(bout.event_count, grounds_of_stakes(viewpoint)))
        if bout.status == Status.LIVE and seen.events is not None and seen.events <= bout.event_count:
            context = catch_up_context(viewpoint, seen.events, with_stakes=seen.stakes != now.seen.stakes)
            template = "bouts/catch_up.html"
        else:
            template, context = "bouts/regions.html", whole_table_context(viewpoint)
        # It is drawn with no request, so it can hold nothing of one spectator's that another would be sent.
        html = render_to_string(template, context | {"pushed": True, "first_timer": self.hints})
        return Update(now, html_message(html, bout.version))


@dataclass(frozen=True)
class WaitingRoomFeed(BoutFeed):
    """Has the page of a table that has not begun load again when the table changes."""

    def draw(self, position: Position) -> Update | None:
        version = Bout.versions([self.key]).get(self.key)
        is_current = version is not None and version == position.version
        return None if is_current else Update(Position(version), RELOAD, is_last=True)


@require_safe
def bout_stream(request: HttpRequest, pk: int) -> HttpResponseBase:
    version = resumed_version(request)
    if "waiting" in request.GET:
        return stream_for_page(request, {WaitingRoomFeed(pk): Position(version)}, poll_seconds=1)
    table = TableFeed.seen_by(viewer(request), pk)
    feed: Feed = replace(table, hints="hints" in request.GET) if table.player else table
    # The address counts the events of the version that it names, and of no later one.
    seen = (
        whole_number(request.GET.get("events"))
        if version == whole_number(request.GET.get("version"))
        else None
    )
    heartbeat = PLAYERS_HEARTBEAT_SECONDS if table.player else HEARTBEAT_SECONDS
    return stream_for_page(
        request, {feed: Position(version, Seen(seen))}, poll_seconds=1, heartbeat_seconds=heartbeat
    )


@require_safe
def outdated_poll(request: HttpRequest, pk: int) -> HttpResponse:
    """Have a page of release 1 that was left open through an upgrade load again, with today's scripts."""
    return HttpResponseClientRefresh()
