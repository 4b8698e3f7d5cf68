"""The front takes each body whole, within its limits, before Django gets a thread."""

import asyncio
import json
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from io import BytesIO

import pytest
from django.core.handlers.wsgi import WSGIHandler
from django.test import RequestFactory
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart
from django.urls import URLResolver, get_resolver
from rest_framework.parsers import MultiPartParser

from accounts.services.tokens import issue_token
from bouts.models import Bout
from common.front import bodies, pool
from common.front.application import Front
from common.front.limits import MEGABYTE, USUAL_BYTES, BodyLimit, TooLarge, most_file_bytes
from common.front.plain_wsgi import with_body_limits
from registry.models import ProfileChange
from tests.support import wait_until
from tests.support.photos import plain_photo
from tests.support.raw_http import Connection, ask, chunk
from tests.support.registry import carded_fighter

TABLE = json.dumps({"game": "fisto"}).encode()
UPLOAD = "POST /api/v1/imports/"


def code_of(reply):
    return reply.status, json.loads(reply.body)["code"]


def json_from(user):
    return {"authorization": f"Token {issue_token(user)}", "content_type": "application/json"}


@pytest.fixture
def no_lingering(monkeypatch):
    monkeypatch.setattr(bodies, "PAUSE_SECONDS", 0.01)


def test_a_body_over_the_limit_is_refused_before_any_of_it_is_sent(front_server, no_lingering):
    api = ask(front_server, "POST /api/v1/bouts/", content_length=USUAL_BYTES + 1)
    page = ask(front_server, "POST /my-card/photo/", content_length=31 * MEGABYTE)

    assert code_of(api) == (413, "request_too_large")
    assert "the limit is 2.5 MB" in json.loads(api.body)["detail"]
    assert (page.status, page.headers.get_content_type()) == (413, "text/html")
    assert b"the limit is 20 MB" in page.body
    assert "Content-Security-Policy" in page.headers


@pytest.mark.parametrize("chunked", [False, True])
def test_a_client_that_sends_everything_before_it_reads_still_gets_the_refusal(front_server, chunked):
    body = bytes(20 * MEGABYTE)
    if chunked:
        reply = ask(front_server, "POST /api/v1/bouts/", chunk(body), transfer_encoding="chunked")
    else:
        reply = ask(front_server, "POST /api/v1/bouts/", body, content_length=len(body))

    assert code_of(reply) == (413, "request_too_large")
    assert front_server.application.room.total == 0


def test_a_large_photo_arrives_whole_even_in_chunks(front_server, player, reviewer):
    fighter = carded_fighter(reviewer, owner=player)
    form = encode_multipart(BOUNDARY, {"file": BytesIO(plain_photo() + bytes(USUAL_BYTES))})
    headers = json_from(player) | {"content_type": MULTIPART_CONTENT, "transfer_encoding": "chunked"}

    reply = ask(
        front_server, f"PUT /api/v1/profiles/{fighter.pk}/photo/", chunk(form) + chunk(b""), **headers
    )

    assert reply.status == 200
    assert ProfileChange.objects.get(profile=fighter).photo


def test_a_body_that_stalls_is_refused_as_too_slow_and_its_connection_closed(front_server, monkeypatch):
    monkeypatch.setattr(bodies, "PATIENCE_SECONDS", 0.05)
    with Connection(front_server) as connection:
        reply = connection.start("POST /api/v1/bouts/", b"{", content_length=100).reply()

        assert code_of(reply) == (408, "request_too_slow")
        assert connection.socket.recv(1) == b""


class _SkippingLoop(asyncio.SelectorEventLoop):
    """An event loop whose clock moves only when a test moves it."""

    now = 0

    def time(self):
        return self.now


def read_at_pace(parts):
    """Read a photo whose parts come as (seconds after the last, bytes), and return its size."""

    async def receive():
        seconds, size = parts.pop(0)
        asyncio.get_running_loop().now += seconds
        for _ in range(2):  # One turn of the loop for a deadline to fall due, and one for it to strike.
            await asyncio.sleep(0)
        return {"type": "http.request", "body": bytes(size), "more_body": bool(parts)}

    # On a thread of its own, since Playwright may be keeping a loop on this one.
    with (
        closing(_SkippingLoop()) as loop,
        closing(bodies.Body(bodies.Room(), "phone")) as body,
        ThreadPoolExecutor(1) as thread,
    ):
        thread.submit(
            loop.run_until_complete, body.read(receive, BodyLimit("POST", "/my-card/photo/"))
        ).result()
    return body.size


def test_a_phone_at_40_kilobits_a_second_with_long_gaps_may_take_a_quarter_of_an_hour():
    assert read_at_pace([(20, 100_000)] * 45) == 4_500_000


@pytest.mark.parametrize("start", [1, 20 * MEGABYTE])
def test_a_trickle_is_refused_however_quickly_it_began(start):
    parts = [(0, start), *[(5, 100)] * 7]

    with pytest.raises(bodies.TooSlow):
        read_at_pace(parts)


def test_a_body_that_is_cut_off_never_reaches_django(front_server, player):
    with Connection(front_server) as connection:
        connection.start(
            "POST /api/v1/bouts/", chunk(TABLE), transfer_encoding="chunked", **json_from(player)
        )
        wait_until(lambda: front_server.requests)
    wait_until(lambda: not front_server.requests)

    assert not Bout.objects.exists()


@pytest.fixture
def behind_a_proxy(settings):
    settings.TRUSTED_PROXIES = ["127.0.0.1"]


def test_uploads_share_bounded_room_and_small_bodies_need_none(
    behind_a_proxy, front_server, no_lingering, player, monkeypatch
):
    monkeypatch.setattr(bodies, "ROOM_BYTES_AN_ADDRESS", 100_000)
    monkeypatch.setattr(bodies, "ROOM_BYTES", 200_000)
    room = front_server.application.room
    with ExitStack() as uploads:

        def upload_from(address):
            connection = uploads.enter_context(Connection(front_server))
            return connection.start(UPLOAD, bytes(100_000), content_length=MEGABYTE, x_forwarded_for=address)

        upload_from("203.0.113.1")
        wait_until(lambda: room.total == 100_000)
        assert code_of(upload_from("203.0.113.1").reply()) == (429, "too_many")
        upload_from("203.0.113.2")
        wait_until(lambda: room.total == 200_000)
        refused = upload_from("203.0.113.3").reply()
        assert (*code_of(refused), refused.headers["Retry-After"]) == (503, "unavailable", "30")

        made = ask(front_server, "POST /api/v1/bouts/", TABLE, content_length=len(TABLE), **json_from(player))
        assert made.status == 201
    wait_until(lambda: room.total == 0)


def test_an_upload_that_cannot_be_written_is_refused_and_its_room_given_back(
    front_server, no_lingering, tmp_path, monkeypatch
):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path / "missing"))

    assert code_of(ask(front_server, UPLOAD, bytes(50_000), content_length=50_000)) == (503, "unavailable")
    assert front_server.application.room.total == 0


def test_a_query_that_was_not_escaped_is_read_as_utf_8(front_server, reviewer):
    carded_fighter(reviewer, native_name="มารา")

    counts = [
        json.loads(ask(front_server, f"GET /api/v1/fighters/?search={name}").body)["count"]
        for name in ("มารา", "สมชาย")
    ]

    assert counts == [1, 0]


@pytest.mark.parametrize(
    ("path", "megabytes"),
    [
        ("/accounts/login/", 2.5),
        ("/nowhere/", 2.5),
        ("/my-card/profile/", 2.5),
        ("/admin/registry/profile/", 2.5),
        ("/api/v1/imports/1/confirm/", 2.5),
        ("/events/1/guests/", 12),
        *[
            (f"/my-card/{page}/", 30)
            for page in (
                "register",
                "this-is-me/1",
                "photo",
                "guardian",
                "add/entry",
                "add/cornering",
                "entry/1/edit",
                "title/1",
            )
        ],
        ("/guardian/invitation/any/", 30),
        ("/admin/registry/profile/add/", 30),
        ("/admin/registry/recordentry/1/change/", 30),
        ("/imports/", 60),
        ("/api/v1/imports/", 60),
    ],
)
def test_only_a_route_that_takes_a_file_takes_a_large_body(path, megabytes):
    limit = BodyLimit("POST", path)

    limit.check(int(megabytes * MEGABYTE))
    with pytest.raises(TooLarge):
        limit.check(int(megabytes * MEGABYTE) + 1)


@pytest.mark.parametrize(
    ("path", "content_type", "is_upload"),
    [
        ("/my-card/photo/", MULTIPART_CONTENT, True),
        ("/api/v1/tournaments/1/guests/", "application/json", True),
        ("/api/v1/imports/", "application/json", False),
        ("/accounts/login/", MULTIPART_CONTENT, False),
    ],
)
def test_files_queue_for_threads_of_their_own(path, content_type, is_upload):
    environ = {"REQUEST_METHOD": "POST", "PATH_INFO": path, "CONTENT_TYPE": content_type}

    assert pool.executor_for(environ) is (pool.uploads if is_upload else pool.executor)


def test_one_addresss_uploads_leave_a_thread_for_anothers():
    started, others_is_done = [], threading.Event()

    def site(environ, start_response):
        started.append(environ["REMOTE_ADDR"])
        if environ["REMOTE_ADDR"] == "192.0.2.2":
            others_is_done.set()
        start_response("200 OK" if others_is_done.wait(20) else "504 Never done", [])
        return []

    async def upload(front, address):
        scope = {"type": "http", "http_version": "1.1", "method": "POST", "path": "/my-card/photo/"}
        scope |= {"query_string": b"", "client": (address, 1), "scheme": "http"}
        scope["headers"], sent = [(b"content-type", MULTIPART_CONTENT.encode())], asyncio.Queue()
        await front(scope, asyncio.Event().wait, sent.put)
        return sent.get_nowait()["status"]

    async def uploads(front):
        return await asyncio.gather(*(upload(front, f"192.0.2.{host}") for host in (1, 1, 1, 2)))

    # Playwright may have left an event loop running in this thread.
    with ThreadPoolExecutor() as other:
        assert other.submit(asyncio.run, uploads(Front(site))).result() == [200] * 4
    assert sorted(started[:2]) == ["192.0.2.1", "192.0.2.2"]


def views_of(resolver):
    for route in resolver.url_patterns:
        yield from views_of(route) if isinstance(route, URLResolver) else [route.callback]


def test_every_api_action_that_parses_files_says_how_large_they_may_be():
    actions = [
        view
        for view in views_of(get_resolver())
        if MultiPartParser in getattr(view, "initkwargs", {}).get("parser_classes", [])
    ]

    assert actions
    assert [
        view for view in actions if not any(most_file_bytes(view, method) for method in view.actions)
    ] == []


@pytest.mark.parametrize(
    ("body", "terminated", "status"),
    [(TABLE, True, 201), (TABLE, False, 411), (bytes(USUAL_BYTES + 1), True, 413)],
    ids=["read", "no end", "too large"],
)
def test_under_plain_wsgi_a_chunked_body_is_read_or_refused(
    transactional_db, player, body, terminated, status
):
    headers = {"Authorization": f"Token {issue_token(player)}", "Transfer-Encoding": "chunked"}
    environ = RequestFactory().post("/api/v1/bouts/", b"{}", "application/json", headers=headers).environ
    del environ["CONTENT_LENGTH"]
    environ |= {"wsgi.input": BytesIO(body), "wsgi.input_terminated": terminated}

    reply = with_body_limits(WSGIHandler())(environ, lambda *started: None)

    assert reply.status_code == status
    assert [bout.game for bout in Bout.objects.all()] == (["fisto"] if status == 201 else [])
