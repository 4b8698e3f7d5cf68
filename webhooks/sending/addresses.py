"""Decides where a webhook may be sent. requests-hardened says which addresses are private."""

import socket
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address
from typing import NamedTuple

from django.conf import settings
from django.utils.translation import gettext as _
from requests_hardened.ip_filter import InvalidIPAddress, get_ip_address
from urllib3.util import parse_url

from common.errors import Refused

Address = IPv4Address | IPv6Address
_USUAL_PORTS = {"http": 80, "https": 443}


class Target(NamedTuple):
    """The parts of a webhook's URL. It is checked and sent by this one reading."""

    is_https: bool
    host: str
    port: int
    host_header: str
    path: str

    @classmethod
    def of(cls, url: str) -> "Target":
        """Read a URL, or raise ValueError if it is not a plain HTTP or HTTPS one."""
        parts = parse_url(url)
        if parts.scheme not in _USUAL_PORTS or not parts.host or parts.auth is not None or parts.port == 0:
            raise ValueError(url)
        host = parts.host.strip("[]")
        if not (url.isprintable() and " " not in url and host.encode("idna")):
            raise ValueError(url)
        port = parts.port or _USUAL_PORTS[parts.scheme]
        return cls(parts.scheme == "https", host, port, parts.netloc or host, parts.request_uri)


def require_usable_url(url: str) -> None:
    """Refuse a URL that is malformed or plainly private.

    A name is not looked up here, where a slow name server would hold a web thread. Every attempt checks it.
    """
    try:
        target = Target.of(url)
    except ValueError:
        detail = _(
            "Give a whole address that starts with https:// or http://, with no name or password in it."
        )
        raise Refused.about("url", detail) from None
    name = target.host.rstrip(".")
    is_this_machine = name == "localhost" or name.endswith(".localhost")
    with suppress(socket.gaierror):
        written = _look_up("127.0.0.1" if is_this_machine else name, socket.AI_NUMERICHOST)
        if not any(map(_may_reach, written)):
            detail = _("This address is private or local. Only the site’s operator can allow webhooks to it.")
            raise Refused.about("url", detail, "private_address")


def addresses_to_try(host: str) -> list[Address]:
    """Look a host up once, and return those of its addresses that may be reached.

    The caller connects to these very numbers, so a name server gains nothing by changing its answer.
    """
    return list(filter(_may_reach, _look_up(host)))


def _look_up(host: str, flags: int = 0) -> list[Address]:
    answers = socket.getaddrinfo(host, None, type=socket.SOCK_STREAM, flags=flags)
    addresses = (ip_address(answer[4][0]) for answer in answers)
    return list(dict.fromkeys(getattr(each, "ipv4_mapped", None) or each for each in addresses))


def _may_reach(address: Address) -> bool:
    if any(address in network for network in settings.WEBHOOK_ALLOWED_NETWORKS):
        return True
    # The library lets these by: IPv6's old site-local range, and its old ways of wrapping an IPv4 address.
    if address.is_reserved or getattr(address, "is_site_local", False):
        return False
    try:
        get_ip_address(str(address), 0, allow_loopback=False)
    except (InvalidIPAddress, socket.gaierror):
        return False
    return True
