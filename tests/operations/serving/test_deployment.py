"""The settings of a site behind a proxy."""

import runpy
from types import SimpleNamespace
from zlib import crc32

import pytest
from django.core.management import CommandError, call_command
from django.core.signals import request_finished, request_started
from django.db import close_old_connections
from django.test import RequestFactory

from ringside.environment import trusted_proxies
from tests.support.site import ROOT, Site

BEHIND_A_PROXY = {"RINGSIDE_URL": "https://cards.example.org", "TRUSTED_PROXIES": "127.0.0.1, 10.0.0.0/24"}
FORWARDED = {"X-Forwarded-Proto": "https", "X-Forwarded-For": "198.51.100.1, 203.0.113.9"}


@pytest.fixture
def deploy(db, settings, monkeypatch):
    """`deploy(environment)` gives a function that sends a request through the real WSGI application."""

    def load(environment):
        for name, value in environment.items():
            monkeypatch.setenv(name, value)
        for name, value in runpy.run_path(ROOT / "ringside/settings.py").items():
            if name.startswith(("SECURE_", "SESSION_", "CSRF_", "TRUSTED_", "ALLOWED_")):
                setattr(settings, name, value)
        application = runpy.run_path(ROOT / "ringside/wsgi.py")["application"]

        def get(path, source="127.0.0.1", headers=None):
            environ = (
                RequestFactory(SERVER_NAME="localhost", REMOTE_ADDR=source).get(path, headers=headers).environ
            )
            response = application(environ, lambda *started: None)
            response.close()
            return SimpleNamespace(response=response, client=environ["REMOTE_ADDR"])

        return get

    # As Django's test client does, or each request would close the test's transaction.
    for signal in (request_started, request_finished):
        signal.disconnect(close_old_connections)
    yield load
    for signal in (request_started, request_finished):
        signal.connect(close_old_connections)


@pytest.mark.slow
def test_the_deployment_check_finds_nothing_on_a_site_behind_a_proxy(tmp_path):
    site = Site(tmp_path)
    site.environment |= BEHIND_A_PROXY

    checked = site.run("check", "--deploy", "--fail-level", "WARNING")

    assert (checked.returncode, checked.stderr) == (0, "")


def test_a_listed_proxy_is_believed_about_https_and_the_address_that_it_saw(deploy):
    seen = deploy(BEHIND_A_PROXY)("/accounts/login/", "10.0.0.7", FORWARDED)

    assert (seen.response.status_code, seen.client) == (200, "203.0.113.9")
    assert seen.response["Strict-Transport-Security"] == "max-age=31536000"
    assert seen.response.cookies["csrftoken"]["secure"]


def test_anybody_else_is_sent_to_https_but_may_ask_for_the_health_check(deploy):
    get = deploy(BEHIND_A_PROXY)

    seen = get("/play/", "10.0.1.7", FORWARDED)

    assert (seen.response["Location"], seen.client) == ("https://cards.example.org/play/", "10.0.1.7")
    assert get("/healthz").response.status_code == 200


def test_with_no_proxy_listed_forwarded_headers_mean_nothing_and_nobody_is_redirected(deploy):
    seen = deploy(BEHIND_A_PROXY | {"TRUSTED_PROXIES": ""})("/accounts/login/", headers=FORWARDED)

    assert (seen.response.status_code, seen.client) == (200, "127.0.0.1")
    assert "Strict-Transport-Security" not in seen.response


def test_a_proxy_must_be_given_by_its_address(monkeypatch):
    monkeypatch.setenv("TRUSTED_PROXIES", "127.0.0.1,*")

    with pytest.raises(ValueError, match=r"TRUSTED_PROXIES has “\*”"):
        trusted_proxies()


def test_browsers_keep_fonts_for_a_month_and_ask_again_about_the_rest(client):
    font, styles = client.head("/static/fonts/Anton-Regular.ttf"), client.head("/static/css/tokens.css")

    assert (font["Cache-Control"], styles["Cache-Control"]) == (
        "max-age=2592000, public",
        "max-age=60, public",
    )
    assert font["Content-Type"] == "font/ttf"
    assert client.head("/static/css/tokens.css", headers={"If-None-Match": styles["ETag"]}).status_code == 304


def test_a_page_names_the_version_of_each_script_so_that_no_older_copy_is_run(db, client):
    address = f"/static/js/site.js?v={crc32((ROOT / 'static/js/site.js').read_bytes()):08x}"

    assert f'src="{address}"' in client.get("/accounts/login/").text
    assert client.head(address).status_code == 200


@pytest.mark.parametrize("command", [["worker", "bouts"], ["beat"], ["serve", "--processes", "2"]])
def test_more_processes_are_refused_without_a_broker(db, command, capsys):
    with pytest.raises((SystemExit, CommandError)) as refusal:
        call_command(*command)

    assert "set CELERY_BROKER_URL" in capsys.readouterr().err + str(refusal.value)
