"""Finds the addresses at which a site served from this machine can be reached."""

import socket
from ipaddress import IPv4Address

import ifaddr

from common.errors import Refused

EVERY_INTERFACE = "0.0.0.0"


def lan_addresses() -> list[str]:
    """Return this machine's IPv4 addresses, with the likeliest for a phone on the same Wi-Fi first."""
    found = [
        IPv4Address(address.ip)
        for adapter in ifaddr.get_adapters()
        for address in adapter.ips
        if address.is_IPv4
    ]
    usable = [str(address) for address in found if not (address.is_loopback or address.is_link_local)]
    # Home routers hand out 192.168, while containers and virtual machines tend to take 172.
    return sorted(
        usable, key=lambda address: (not address.startswith("192.168."), address.startswith("172."))
    )


def resolve(host: str) -> str:
    """Return the address of a host that is given by its name or by its address."""
    try:
        return host if ":" in host else socket.gethostbyname(host)
    except (OSError, UnicodeError) as error:
        raise Refused(f"“{host}” is not an address or a known host name.") from error


def site_url(host: str, port: int) -> str:
    """Return the address to give visitors, when the operator has set none."""
    if host in (EVERY_INTERFACE, "::"):
        host = next(iter(lan_addresses()), "127.0.0.1")
    return f"http://{own_address(host, port)}"


def own_address(host: str, port: int) -> str:
    """Return the HOST:PORT at which this machine reaches its own server."""
    host = {EVERY_INTERFACE: "127.0.0.1", "::": "::1"}.get(host, host)
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def require_free(host: str, port: int) -> None:
    """Refuse a port that is in use. The web server would share it, splitting visitors between two sites."""
    try:
        socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except OSError as error:
        cause = (error.strerror or str(error)).partition(" (while")[0]
        raise Refused(f"Cannot listen on {host}:{port}: {cause}. Choose another --port or --host.") from error
