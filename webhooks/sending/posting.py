"""Posts one request to a receiver that nobody vouches for, within a fixed time.

It uses a bare connection, which takes no proxy from the environment, follows no redirect and reads no body.
"""

import socket
import ssl
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from http.client import HTTPException
from typing import NamedTuple

from urllib3.connection import HTTPConnection, HTTPSConnection
from urllib3.exceptions import ConnectTimeoutError, HTTPError, NewConnectionError

from webhooks.models import Outcome
from webhooks.sending.addresses import Address, Target, addresses_to_try

SECONDS_TO_CONNECT = 4.0
"""The time allowed for each address that is tried. TLS gets as long again."""
SECONDS_TO_ANSWER = 10.0
MOST_ADDRESSES = 2


class Reply(NamedTuple):
    outcome: Outcome
    http_status: int | None = None
    retry_after: str = ""


def post(url: str, headers: Mapping[str, str], body: bytes) -> Reply:
    target = Target.of(url)
    try:
        if not (addresses := addresses_to_try(target.host)):
            return Reply(Outcome.PRIVATE_ADDRESS)
        with closing(_connect(target, addresses[:MOST_ADDRESSES])) as connection, _cut_off(connection.sock):
            headers = {"Host": target.host_header, "Connection": "close", **headers}
            connection.request("POST", target.path, body, headers, preload_content=False)
            with connection.getresponse() as reply:
                return Reply(_outcome_of(reply.status), reply.status, reply.headers.get("Retry-After", ""))
    except (OSError, HTTPError, HTTPException, ValueError) as error:
        return Reply(_outcome_after(error))


def _connect(target: Target, addresses: Sequence[Address]) -> HTTPConnection:
    for address in addresses[:-1]:
        with suppress(ConnectTimeoutError, NewConnectionError):
            return _connect_to(target, address)
    return _connect_to(target, addresses[-1])


def _connect_to(target: Target, address: Address) -> HTTPConnection:
    connection = (
        HTTPSConnection(str(address), target.port, timeout=SECONDS_TO_CONNECT, server_hostname=target.host)
        if target.is_https
        else HTTPConnection(str(address), target.port, timeout=SECONDS_TO_CONNECT)
    )
    connection.connect()
    connection.timeout = SECONDS_TO_ANSWER
    return connection


@contextmanager
def _cut_off(connected: socket.socket) -> Iterator[None]:
    """Shut the socket when time is up, and raise TimeoutError. Its own timeout starts anew with each byte."""

    def cut() -> None:
        with suppress(OSError):
            # A TLS socket's own method would discard state that the reading thread is using.
            socket.socket.shutdown(connected, socket.SHUT_RDWR)

    deadline, timer = time.monotonic() + SECONDS_TO_ANSWER, threading.Timer(SECONDS_TO_ANSWER, cut)
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
        if time.monotonic() >= deadline:
            raise TimeoutError


def _outcome_of(status: int) -> Outcome:
    return {2: Outcome.ACCEPTED, 3: Outcome.REDIRECTED}.get(status // 100, Outcome.REJECTED)


def _outcome_after(error: Exception) -> Outcome:
    match error:
        case socket.gaierror():
            return Outcome.UNKNOWN_HOST
        case ssl.SSLCertVerificationError():
            return Outcome.BAD_CERTIFICATE
        # urllib3 makes a refused connection a kind of time-out.
        case TimeoutError() | ConnectTimeoutError() if not isinstance(error, NewConnectionError):
            return Outcome.TIMED_OUT
    return Outcome.NO_CONNECTION
