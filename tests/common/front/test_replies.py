"""The front sends each reply after its thread is free, and gives up on clients that do not read."""

import asyncio
import random
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
from django.http import FileResponse, HttpResponse
from django.urls import path

from common.front import pool, replies
from ringside import urls
from tests.support import wait_until
from tests.support.raw_http import Connection, ask

pytestmark = pytest.mark.urls(__name__)

# More than the system's buffers take.
LARGE = random.Random(1).randbytes(10**6) * 12
drawn, may_draw = [], threading.Event()


def draw(request):
    drawn.append(request.GET["n"])
    may_draw.wait(60)
    return HttpResponse()


urlpatterns = [
    path("made/", lambda request: HttpResponse(LARGE)),
    path("stored/", lambda request: FileResponse(open(request.GET["path"], "rb"))),  # noqa: PTH123, SIM115
    path("sheet.pdf", draw),
    *urls.urlpatterns,
]


@pytest.fixture(params=["made", "stored"])
def download(request, tmp_path):
    (tmp_path / "large").write_bytes(LARGE)
    return f"GET /{request.param}/?path={tmp_path / 'large'}"


def unread(server, stack, request):
    return stack.enter_context(Connection(server, small_buffer=True)).start(request).reply(read=False)


def test_clients_that_do_not_read_hold_no_thread_and_get_it_all_when_they_do(
    front_server, download, monkeypatch
):
    monkeypatch.setattr(replies, "UNREAD_BYTES", 20 * len(LARGE))
    with ExitStack() as stack:
        waiting = [unread(front_server, stack, download) for _ in range(pool.THREADS + 1)]

        assert ask(front_server, "GET /healthz").status == 200
        assert waiting[0].read() == LARGE


def test_a_reply_that_is_not_read_in_time_is_given_up(front_server, download, monkeypatch):
    monkeypatch.setattr(replies, "PATIENCE_SECONDS", 0.05)
    with ExitStack() as stack:
        reply = unread(front_server, stack, download)

        wait_until(lambda: not front_server.requests)
        assert int(reply.headers["Content-Length"]) == len(LARGE)


def test_when_unread_replies_fill_their_memory_the_stalest_gives_way(front_server, monkeypatch):
    monkeypatch.setattr(replies, "UNREAD_BYTES", len(LARGE))
    with ExitStack() as stack:
        _stale = unread(front_server, stack, "GET /made/")
        wait_until(lambda: front_server.application.sender.waiting)

        assert ask(front_server, "GET /made/").body == LARGE
        wait_until(lambda: not front_server.requests, seconds=replies.PATIENCE_SECONDS / 2)


def test_a_reply_gives_way_even_if_a_part_of_it_goes_out_at_that_moment(monkeypatch):
    monkeypatch.setattr(replies, "UNREAD_BYTES", len(LARGE))
    reply, sender, sent = replies.Reply(lambda environ, start: [LARGE], {}), replies.Sender(), []

    async def race():
        room = asyncio.Event()

        async def send_when_there_is_room(message):
            if body := message.get("body"):
                await room.wait()
                sent.append(body)

        async def send_at_once(message):
            pass

        stalest = asyncio.create_task(sender.send(reply, send_when_there_is_room))
        await asyncio.sleep(0)
        room.set()
        await sender.send(reply, send_at_once)
        await stalest

    with ThreadPoolExecutor() as other:
        other.submit(asyncio.run, race()).result()

    assert sum(map(len, sent)) == replies.PART_BYTES


def test_a_static_file_is_sent_whole_or_in_part_on_one_connection(front_server):
    font = "GET /static/fonts/Anton-Regular.ttf"
    with Connection(front_server) as connection:
        whole = connection.start(font).reply()
        part = connection.start(font, range="bytes=100-99999").reply()

    assert len(whole.body) == int(whole.headers["Content-Length"]) > replies.PART_BYTES
    assert (part.status, part.body) == (206, whole.body[100:100_000])


def test_prints_queue_apart_from_pages_and_one_whose_client_has_left_is_never_drawn(front_server):
    with ExitStack() as stack:
        stack.callback(may_draw.set)
        first = stack.enter_context(Connection(front_server)).start("GET /sheet.pdf?n=first")
        wait_until(lambda: drawn)
        with ExitStack() as impatient:
            for _ in range(pool.THREADS):
                impatient.enter_context(Connection(front_server)).start("GET /sheet.pdf?n=left")
            wait_until(lambda: len(front_server.requests) == pool.THREADS + 1)
            assert ask(front_server, "GET /healthz").status == 200
        wait_until(lambda: len(front_server.requests) == 1)
        may_draw.set()

        assert first.reply().status == ask(front_server, "GET /sheet.pdf?n=last").status == 200
    assert drawn == ["first", "last"]
