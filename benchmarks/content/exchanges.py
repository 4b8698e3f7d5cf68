"""Plays live bouts inside a site, with no server or worker, and times each request, update and task."""

import time
from collections import defaultdict
from collections.abc import Callable
from random import Random
from statistics import mean
from typing import Any, NamedTuple

from django.core.wsgi import get_wsgi_application
from django.db import connection
from django.test import RequestFactory

from benchmarks.connection import CSRF_TOKEN
from benchmarks.content.live_bouts import start_live_bouts
from benchmarks.simulated_players import StreamingPlayer, Traffic, stream_of
from bouts import tasks
from bouts.models import Seat
from bouts.views.streams import Seen, TableFeed
from common.front.replies import Reply
from common.push.feeds import Position
from common.web.warm_up import warm_up

_FIGHTERS = 100
_SITE = get_wsgi_application()


class Cost(NamedTuple):
    milliseconds: float
    queries: int
    bytes: int


class Meter:
    """Notes the processor time, the queries and the bytes sent of each job, under the job's name."""

    def __init__(self) -> None:
        self.costs: dict[str, list[Cost]] = defaultdict(list)

    def run(self, name: str, job: Callable[[], bytes | None]) -> bytes:
        statements = []

        def count(execute: Callable[..., Any], sql: str, *arguments: Any) -> Any:
            statements.append(sql)
            return execute(sql, *arguments)

        with connection.execute_wrapper(count):
            began = time.process_time()
            sent = job() or b""
            self.costs[name].append(Cost((time.process_time() - began) * 1000, len(statements), len(sent)))
        return sent


class Page:
    """One player's page, which is sent its updates when asked and not when a change is announced."""

    def __init__(self, meter: Meter, bout: int, session: str) -> None:
        self.meter, self.player = meter, StreamingPlayer(0, Traffic(0, 0), Random(bout), bout, session)
        self.requests = RequestFactory(
            headers={"Host": "localhost", "Cookie": f"sessionid={session}; csrftoken={CSRF_TOKEN}"}
        )

    def open(self, name: str) -> None:
        self.player.read(self._ask(name, self.requests.get(self.player.path).environ))
        self._ask("Opening a stream", self.requests.get(stream_of(self.player.page)).environ)

    def follow(self, seat: Seat) -> None:
        self.feed = TableFeed(seat.bout_id, seat.user, hints=b"&amp;hints" in self.player.page)
        self.position = Position(seat.bout.version, Seen(seat.bout.event_count))

    def choose(self, name: str) -> None:
        self._post(name, "choose", [("prompt", self.player.prompt), *self.player.pick_cards()])

    def rematch(self, name: str) -> None:
        self._post(name, "rematch", [])
        self.player.path = self.headers[b"location"].decode()

    def update(self, name: str) -> None:
        def draw() -> bytes:
            self.position, message, _ = self.feed.draw(self.position)
            return message

        self.player.read(self.meter.run(name, draw))

    def _post(self, name: str, verb: str, fields: list[tuple]) -> None:
        request = self.requests.post(
            f"{self.player.path}{verb}/",
            self.player.form(fields),
            "application/x-www-form-urlencoded",
            headers={"HX-Request": "true"} if verb == "choose" else {},
        )
        self._ask(name, request.environ)

    def _ask(self, name: str, environ: dict[str, Any]) -> bytes:
        def answer() -> bytes:
            reply = Reply(_SITE, environ)
            assert reply.start["status"] < 400, reply.content
            self.headers = dict(reply.start["headers"])
            return reply.content

        return self.meter.run(name, answer)


def costs_of_jobs(bouts: int) -> dict[str, dict[str, float]]:
    """Play that many bouts to their rematches, and then the rematches, and return the mean costs of those."""
    warm_up()
    meter = Meter()
    pages = [Page(meter, **seat) for seat in start_live_bouts(bouts, _FIGHTERS)]
    for page in pages:
        page.open("A table's page")
    for _ in range(2):
        meter.costs.clear()
        for first, second in zip(pages[::2], pages[1::2], strict=True):
            _play(meter, first, second)
            first.rematch("Offering a rematch")
            first.open("A waiting room")
            second.rematch("Accepting a rematch")
            first.open("A table's page")
            second.open("A table's page")
    return {
        name: dict(zip(Cost._fields, map(mean, zip(*costs, strict=True)), strict=True), times=len(costs))
        for name, costs in meter.costs.items()
    }


def _play(meter: Meter, first: Page, second: Page) -> None:
    bout = int(first.player.path.split("/")[2])
    seats = Seat.objects.filter(bout=bout).order_by("user")
    for page, seat in zip((first, second), seats, strict=True):
        page.follow(seat)
    while not first.player.can_rematch:
        first.choose("A first choice")
        first.update("Its update for the chooser")
        second.update("Its update for the opponent")
        second.choose("A second choice")
        meter.run("Resolving an exchange", lambda: tasks.advance_bout(bout))
        is_over = seats.filter(place__isnull=False).exists()
        for page in (first, second):
            page.update("A bout's last update" if is_over else "An exchange's update")
