"""`doctor`'s check of the public address, with a real nginx in front of a real server."""

import socket
from datetime import timedelta
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest

from operations.doctor import address
from tests.support.nginx import Nginx
from tests.support.services import free_port


@pytest.fixture
def examine(settings, monkeypatch):
    """`examine(url)` gives the one finding about a site with that RINGSIDE_URL."""

    def examine(url):
        monkeypatch.setenv("RINGSIDE_URL", url)
        settings.SITE_URL = url
        [finding] = address.check(30)
        return finding

    return examine


@pytest.fixture
def nginx(live_server, settings, monkeypatch):
    settings.ALLOWED_HOSTS, settings.TRUSTED_PROXIES = ["127.0.0.1"], ["127.0.0.1"]
    with Nginx(urlsplit(live_server.url)) as nginx:
        monkeypatch.setenv("SSL_CERT_FILE", str(nginx.certificate))
        yield nginx


def verdict(finding):
    return f"{finding.status}: {finding.detail} {finding.advice}"


def test_a_site_behind_https_is_well_until_its_certificate_nears_its_end(nginx, examine, time_machine):
    assert examine(nginx.url).status == "ok"

    time_machine.move_to(timedelta(days=25))
    assert verdict(examine(nginx.url)).startswith(f"warning: {nginx.url} answers, but its certificate ends")


def test_each_mistake_about_the_proxy_has_its_own_advice(nginx, examine, settings, monkeypatch):
    assert verdict(examine(f"http://127.0.0.1:{nginx.plain_port}")).startswith("warning: ")
    assert "speaks HTTPS" in examine(f"https://127.0.0.1:{nginx.plain_port}").advice

    settings.TRUSTED_PROXIES = []
    assert "TRUSTED_PROXIES" in examine(nginx.url).advice

    monkeypatch.setattr("common.disk.FULL_BYTES", 2**80)
    assert "its disk is full" in examine(nginx.url).advice

    settings.ALLOWED_HOSTS = []
    assert "Host header" in examine(nginx.url).advice

    monkeypatch.delenv("SSL_CERT_FILE")
    assert "certificate" in examine(nginx.url).advice


def test_a_proxy_with_no_site_behind_it_and_a_closed_port_are_told_apart(examine):
    with Nginx(SimpleNamespace(port=free_port())) as nginx:
        url = f"http://127.0.0.1:{nginx.plain_port}"
        assert "The proxy cannot reach the site" in examine(url).advice

    assert "Connection refused" in examine(url).detail


def test_a_name_that_is_not_found_is_blamed_on_dns(examine, monkeypatch):
    def not_found(*arguments):
        raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")

    monkeypatch.setattr(socket, "getaddrinfo", not_found)

    assert "DNS record" in examine("https://cards.example.org").advice


@pytest.mark.parametrize("url", ["127.0.0.1", "ftp://127.0.0.1", "https://", "https://127.0.0.1/cards"])
def test_what_is_no_sites_address_is_not_tried(examine, url):
    assert "not the address of a site" in examine(url).detail


def test_no_address_is_a_warning_and_debug_is_a_problem(settings, monkeypatch):
    monkeypatch.delenv("RINGSIDE_URL", raising=False)
    settings.DEBUG = True

    assert [finding.status for finding in address.check(1)] == ["warning", "problem"]
