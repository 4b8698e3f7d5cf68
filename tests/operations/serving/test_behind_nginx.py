"""A production site behind a real nginx, with the configuration in `deploy/nginx`."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from datetime import timedelta
from http.client import HTTPSConnection
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from common.front.limits import MEGABYTE
from operations.serving.worker_processes import QUEUES_BY_WORKER
from tests.support import wedging
from tests.support.migrated import migrate
from tests.support.nginx import Nginx
from tests.support.production import ProductionSite
from tests.support.raw_http import ask
from tests.support.remote import Caller, make_callers, start_bout
from tests.support.services import PostgreSQL, Redis
from tests.support.streams import Listener

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def nginx(tmp_path_factory):
    with (
        PostgreSQL(durable=False) as postgresql,
        Redis() as redis,
        ProductionSite(tmp_path_factory.mktemp("site"), postgresql, redis, web=2, bouts=1) as site,
        Nginx(site) as nginx,
    ):
        del site.parts["background"]
        site.environment |= {"RINGSIDE_URL": nginx.url, "TRUSTED_PROXIES": "127.0.0.1"} | wedging.SETTINGS
        site.environment["SSL_CERT_FILE"] = str(nginx.certificate)
        migrate(site)
        site.start()
        direct = make_callers(site, "red", "blue")
        nginx.players = [Caller(nginx, name, direct[name].token) for name in ("red", "blue")]
        yield nginx
        assert "Traceback" not in site.output


def send(nginx, method, path, body=None, headers=None):
    with closing(HTTPSConnection("127.0.0.1", nginx.port, timeout=60, context=nginx.tls)) as connection:
        connection.request(method, path, body, headers or {})
        reply = connection.getresponse()
        reply.body = reply.read()
        return reply


def play_by_stream(player, path, stream):
    """Answer each prompt that the stream brings, asking for nothing else, and return how many there were."""
    answered = set()
    while (bout := stream.next().json)["status"] == "live":
        if (prompt := bout["prompt"]) and prompt["id"] not in answered:
            answered.add(prompt["id"])
            player.call_once(path + "actions/", {"prompt": prompt["id"], "action": prompt["default"]})
    assert bout["status"] == "finished"
    return len(answered)


def test_a_bout_is_played_to_its_end_on_streams_and_watched_in_a_browser(nginx, browser):
    path = start_bout(*nginx.players)
    with ExitStack() as stack:
        page = stack.enter_context(browser.new_context(ignore_https_errors=True)).new_page()
        asked = []
        page.on("request", lambda request: asked.append(request.url))
        with page.expect_response(lambda reply: "/stream/" in reply.url):
            page.goto(f"{nginx.url}/{path}")
        threads, games = stack.enter_context(ThreadPoolExecutor()), []
        for player in nginx.players:
            stream = Listener(
                f"{nginx.url}/api/v1/{path}stream/", {"Authorization": f"Token {player.token}"}, nginx.tls
            )
            stack.callback(stream.close)
            games.append(threads.submit(play_by_stream, player, path, stream))

        assert min(game.result() for game in games) > 3
        expect(page.locator(".verdict")).to_be_visible()
        assert page.evaluate("performance.getEntriesByType('navigation')[0].nextHopProtocol") == "h2"
        assert len([url for url in asked if f"/{path}stream/" in url]) == 1


@pytest.mark.parametrize("chunked", [False, True])
def test_the_site_itself_explains_that_a_body_is_too_large(nginx, chunked):
    body = bytes(20 * MEGABYTE)

    reply = send(nginx, "POST", "/api/v1/bouts/", iter([body]) if chunked else body)

    assert (reply.status, b'"request_too_large"' in reply.body) == (413, True)


def test_a_large_upload_reaches_its_view(nginx):
    assert send(nginx, "POST", "/api/v1/imports/", bytes(55 * MEGABYTE)).status == 401


def test_plain_http_is_redirected_and_static_files_are_compressed(nginx):
    plain = ask(SimpleNamespace(port=nginx.plain_port), "GET /play/")
    styles = send(nginx, "GET", "/static/css/tokens.css", headers={"Accept-Encoding": "gzip"})

    assert (plain.status, plain.headers["Location"]) == (301, f"{nginx.url}/play/")
    assert styles.headers["Content-Encoding"] == "gzip"
    assert styles.headers["Strict-Transport-Security"] == "max-age=31536000"


def test_doctor_finds_all_well_but_the_worker_that_is_not_running(nginx):
    ran = nginx.site.run("doctor", "--json")

    findings = json.loads(ran.stdout)["findings"]
    problems = {each["part"]: each["advice"] for each in findings if each["status"] == "problem"}
    well = {each["part"] for each in findings if each["status"] == "ok"}
    assert ran.returncode == 1
    assert problems.keys() == {f"{queue} queue" for queue in QUEUES_BY_WORKER["background"]}
    assert all("`ringside worker background`" in advice for advice in problems.values())
    assert well >= {"database", "broker", "bouts queue", "thinking queue", "clocks", "disk", "address"}
    assert nginx.site.redis.client.keys("*doctor*") == []


def test_the_workers_hold_the_clocks_while_the_web_processes_are_stuck(nginx):
    assert wedging.time_given_back(nginx.site, *nginx.players) > timedelta(seconds=5)
