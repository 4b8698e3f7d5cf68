"""Checks that the site answers at its public address, as a visitor's browser would find it."""

import os
import socket
import ssl
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from urllib.parse import urlsplit

from django.conf import settings
from django.utils import timezone

from operations.doctor.findings import Finding, Part, cause

ADDRESS = Part("address")
# Let's Encrypt's clients renew well before this, so a certificate that gets here is not being renewed.
_RENEWAL_IS_LATE = timedelta(days=10)
# The first that fits is given.
_ADVICE: dict[type[Exception], str] = {
    socket.gaierror: "Check the name in RINGSIDE_URL, and give it a DNS record that leads to this machine.",
    ssl.SSLCertVerificationError: "Give the proxy a current certificate for this name, with its whole chain.",
    ssl.SSLError: "Put a proxy that speaks HTTPS at that port. `ringside serve` speaks only HTTP.",
    Exception: "Start the site and its proxy, and check the port in RINGSIDE_URL and any firewall.",
}


@dataclass(frozen=True)
class _Reply:
    status: int
    body: bytes
    certificate_ends: datetime | None


def check(seconds: int) -> Iterator[Finding]:
    if os.environ.get("RINGSIDE_URL"):
        yield _visit(settings.SITE_URL, seconds)
    else:
        yield ADDRESS.warning(
            "RINGSIDE_URL is not set, so no address was tried. Links and QR codes may lead nowhere.",
            "Set it to the address that visitors use, before anybody prints cards.",
        )
    if settings.DEBUG:
        yield ADDRESS.problem("DEBUG is on, so an error shows visitors the site's workings.", "Unset DEBUG.")


def _visit(url: str, seconds: int) -> Finding:
    parts = urlsplit(url)
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.path:
        return ADDRESS.problem(
            f"RINGSIDE_URL is “{url}”, which is not the address of a site.",
            "Give it a scheme, a host and no path, such as https://cards.example.org.",
        )
    try:
        health = _get(url, "/healthz", seconds)
        # Unlike the health check, a page is redirected if the site takes it for plain HTTP.
        return _unhealthy(url, health) or _judge_page(url, _get(url, "/accounts/login/", seconds))
    except (OSError, HTTPException, UnicodeError) as error:
        advice = next(advice for kind, advice in _ADVICE.items() if isinstance(error, kind))
        return ADDRESS.problem(f"{url} cannot be reached from here: {cause(error)}.", advice)


def _get(url: str, path: str, seconds: int) -> _Reply:
    parts, ends = urlsplit(url), None
    kind = HTTPSConnection if parts.scheme == "https" else HTTPConnection
    with closing(kind(parts.netloc, timeout=seconds)) as connection:
        connection.request("GET", path)
        if isinstance(connection.sock, ssl.SSLSocket) and (certificate := connection.sock.getpeercert()):
            ends = datetime.fromtimestamp(ssl.cert_time_to_seconds(str(certificate["notAfter"])), UTC)
        reply = connection.getresponse()
        return _Reply(reply.status, reply.read(100), ends)


def _unhealthy(url: str, health: _Reply) -> Finding | None:
    if health.body.startswith(b'{"ready": true'):
        return None
    if health.body.startswith(b'{"ready": false'):
        advice = "The site cannot reach its database, or its disk is full. Read the log of `ringside serve`."
    elif health.status in (HTTPStatus.BAD_GATEWAY, HTTPStatus.GATEWAY_TIMEOUT):
        advice = "The proxy cannot reach the site. Start `ringside serve` on the port that the proxy uses."
    elif health.status == HTTPStatus.BAD_REQUEST:
        advice = "Restart the site with this RINGSIDE_URL, and have the proxy pass on the Host header."
    else:
        advice = "Something else answers there. Check RINGSIDE_URL, its DNS record and the proxy's site name."
    return ADDRESS.problem(f"{url}/healthz answers {health.status}, and not that the site is ready.", advice)


def _judge_page(url: str, page: _Reply) -> Finding:
    ends = page.certificate_ends
    if ends and (page.status == HTTPStatus.MOVED_PERMANENTLY or not settings.TRUSTED_PROXIES):
        return ADDRESS.problem(
            f"{url} answers, but the site cannot tell who is asking, or that they use HTTPS.",
            "Put the proxy's address in TRUSTED_PROXIES, have it send X-Forwarded-For and "
            "X-Forwarded-Proto, and restart the site.",
        )
    if page.status != HTTPStatus.OK:
        return ADDRESS.problem(
            f"The login page at {url} answers {page.status}.", "Read the log of `ringside serve`."
        )
    if ends is None:
        return ADDRESS.warning(
            f"{url} answers, but without HTTPS, so passwords cross the network as they are typed.",
            "That may do for one room. On the internet, put the site behind a proxy with a certificate.",
        )
    if ends - timezone.now() < _RENEWAL_IS_LATE:
        return ADDRESS.warning(
            f"{url} answers, but its certificate ends on {ends:%Y-%m-%d}.", "Renew it, and reload the proxy."
        )
    return ADDRESS.ok(f"{url} answers, with a certificate that lasts until {ends:%Y-%m-%d}.")
