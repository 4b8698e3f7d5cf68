"""Stalled, oversized and numerous requests, against `ringside serve` in a process of its own."""

import json
import re
from contextlib import ExitStack, suppress
from datetime import timedelta
from pathlib import Path

import pytest

from common.front.connections import FILES_WANTED, raise_open_file_limit
from common.front.limits import MEGABYTE
from tests.support import wait_until, wedging
from tests.support.memory_cap import capped
from tests.support.migrated import migrate
from tests.support.production import children
from tests.support.raw_http import Connection, ask, chunk
from tests.support.remote import choosers, make_callers, start_bout
from tests.support.site import FROM_CHECKOUT, Site

pytestmark = pytest.mark.slow

MEGABYTES = 600


def with_open_files(limits):
    return ("prlimit", f"--nofile={limits}", *capped(FROM_CHECKOUT, MEGABYTES))


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    raise_open_file_limit()
    with Site(tmp_path_factory.mktemp("site"), with_open_files("1024:")) as site:
        site.environment |= wedging.SETTINGS
        migrate(site)
        site.start()
        site.callers = make_callers(site, "red", "blue")
        del site.callers["admin"]
        yield site
        assert "Traceback" not in site.output


def bytes_written(site):
    counts = [Path(f"/proc/{pid}/io").read_text() for pid in children(site.process.pid)]
    return sum(int(re.search(r"wchar: (\d+)", each)[1]) for each in counts)


def temporary_files(site):
    descriptors = [each for pid in children(site.process.pid) for each in Path(f"/proc/{pid}/fd").iterdir()]
    count = 0
    for descriptor in descriptors:
        with suppress(FileNotFoundError):
            count += descriptor.readlink().name.endswith("(deleted)")
    return count


def test_a_bout_goes_on_beside_hundreds_of_half_sent_requests(site):
    path, files = start_bout(*site.callers.values()), temporary_files(site)
    with ExitStack() as stack:

        def connect():
            return stack.enter_context(Connection(site))

        form = {"content_type": "application/x-www-form-urlencoded"}
        stalled = [
            connect().start("POST /accounts/login/", b"a=", content_length=3, **form) for _ in range(100)
        ]
        for _ in range(100):
            connect().start("POST /api/v1/bouts/", chunk(b"{"), transfer_encoding="chunked")
            connect().send(b"GET / HTTP/1.1\r\nHo")
            connect().start("POST /my-card/photo/", bytes(MEGABYTE), content_length=20 * MEGABYTE)
        wait_until(lambda: temporary_files(site) >= files + 100)

        for caller, prompt in wait_until(lambda: choosers(site.callers.values(), path)):
            caller.call_once(path + "actions/", {"prompt": prompt["id"], "action": prompt["default"]})

        wait_until(lambda: any(row["kind"] == "reveal" for row in caller.rows(path + "events/")))
        # They were waiting all along: one that is finished now gets as far as the check of its CSRF token.
        assert stalled[0].send(b"b").reply().status == 403
    wait_until(lambda: temporary_files(site) <= files)


@pytest.mark.parametrize("chunked", [False, True])
def test_300_megabytes_sent_to_the_login_page_are_refused_and_not_written_to_disk(site, chunked):
    before, part = bytes_written(site), bytes(MEGABYTE)
    length = {"transfer_encoding": "chunked"} if chunked else {"content_length": 300 * MEGABYTE}
    with Connection(site) as connection:
        connection.start("POST /accounts/login/", content_type="multipart/form-data; boundary=x", **length)
        for _ in range(300):
            connection.send(chunk(part) if chunked else part)
        reply = connection.reply()

    assert (reply.status, b"the limit is 2.5 MB" in reply.body) == (413, True)
    assert bytes_written(site) - before < 10 * MEGABYTE


def test_a_private_super_fisto_table_asked_for_in_chunks_is_just_that(site):
    body = json.dumps({"game": "fisto", "opponents": ["blue"], "rated": False}).encode()
    headers = {"authorization": f"Token {site.callers['red'].token}", "content_type": "application/json"}
    whole = ask(site, "POST /api/v1/bouts/", body, content_length=len(body), **headers)
    chunks = chunk(body[:9]) + chunk(body[9:]) + chunk(b"")

    chunked = ask(site, "POST /api/v1/bouts/", chunks, transfer_encoding="chunked", **headers)

    table, same = json.loads(chunked.body), json.loads(whole.body)
    assert (chunked.status, table["game"], table["rated"]) == (201, "fisto", False)
    assert table["seats"] == same["seats"]


def keep_connections(site, stack, count):
    """Fetch a file on each of so many connections, close none, and return them with their replies."""
    connections = [stack.enter_context(Connection(site)) for _ in range(count)]
    for connection in connections:
        connection.start("GET /static/css/tokens.css")
    return connections, [connection.reply() for connection in connections]


def test_1500_connections_are_kept_alive_under_the_usual_soft_limit_on_open_files(site):
    with ExitStack() as stack:
        connections, replies = keep_connections(site, stack, 1500)

        assert {reply.status for reply in replies} == {200}
        assert connections[-1].start("GET /accounts/login/").reply().status == 200


def test_clocks_stand_still_while_every_thread_is_stuck(site):
    assert wedging.time_given_back(site, *site.callers.values()) > timedelta(seconds=5)


def test_headers_of_100_kilobytes_are_refused(site):
    with Connection(site) as connection:
        with suppress(ConnectionError):  # The server stops reading them.
            connection.start("GET /", cookie="a" * 100_000)

        assert connection.reply().status == 431


def test_stopping_the_site_ends_its_streams_and_does_not_wait_to_be_killed(site):
    path = start_bout(*site.callers.values())
    with Connection(site) as connection:
        stream = connection.start(f"GET /api/v1/{path}stream/").reply(read=False)
        site.stop()

        # This raises an error for a stream that was cut off.
        assert b'"live"' in stream.read()
    assert "Traceback" not in site.output


def test_1500_connections_are_all_answered_under_a_hard_limit_of_1024_open_files(site):
    site.stop()
    site.command = with_open_files("1024:1024")
    site.start()
    with ExitStack() as stack:
        _connections, replies = keep_connections(site, stack, 1500)

        assert {(reply.status, reply.will_close) for reply in replies} == {(200, True)}
        assert ask(site, "GET /accounts/login/").status == 200
    assert f"raise the hard limit to {FILES_WANTED:,}" in site.output
