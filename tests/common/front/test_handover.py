"""A view hands its connection to a coroutine, which holds no thread while it waits."""

import asyncio
from contextlib import ExitStack
from urllib.request import urlopen

import pytest
from django.http import HttpResponse
from django.urls import path
from sse_starlette import EventSourceResponse

from accounts.models import User
from common.front import pool
from common.front.handover import can_hand_over, hand_over
from ringside import urls
from tests.support import wait_until
from tests.support.raw_http import ask

pytestmark = pytest.mark.urls(__name__)


def count_users(request):
    async def events():
        yield {"data": await pool.on_pool(User.objects.count)}
        await asyncio.Event().wait()

    return (
        hand_over(request, EventSourceResponse(events())) if can_hand_over(request) else HttpResponse("poll")
    )


urlpatterns = [path("count/", count_users), *urls.urlpatterns]


def test_more_streams_than_threads_stay_open_with_the_middlewares_headers(front_server, player):
    with ExitStack() as streams:
        for _ in range(2 * pool.THREADS):
            stream = streams.enter_context(urlopen(f"{front_server.url}/count/", timeout=30))
            assert stream.readline() == b"data: 1\r\n"
        assert stream.headers.get_all("Content-Type") == ["text/event-stream; charset=utf-8"]
        assert stream.headers["X-Frame-Options"] == "DENY"
        assert len(front_server.requests) == 2 * pool.THREADS
    wait_until(lambda: not front_server.requests)


def test_a_view_can_tell_that_there_is_no_front(client, db):
    assert client.get("/count/").content == b"poll"


def test_streams_leave_connections_for_requests(front_server, monkeypatch):
    monkeypatch.setattr("common.front.handover.most_streams", lambda: 1)

    with urlopen(f"{front_server.url}/count/", timeout=30) as stream:
        assert stream.readline() == b"data: 0\r\n"
        assert ask(front_server, "GET /count/").body == b"poll"
