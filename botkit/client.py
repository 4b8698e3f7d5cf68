"""A client of a site's API, which tells a refusal from a connection that may come back."""

import json
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import requests

from games.interface import Json

# To connect, and between bytes. A stream sends something at least every 25 seconds.
_REQUEST_SECONDS, _STREAM_SECONDS = (5, 15), (5, 40)
_RETRY_SECONDS = (1, 1, 2, 4, 8)


class Unreachable(Exception):
    """The site did not answer, or asked to be tried later."""


class SiteRefused(Exception):
    """The site said no, and would say it again."""

    def __init__(self, detail: str, code: str, status: int) -> None:
        super().__init__(detail)
        self.code, self.status = code, status


class Client:
    """Sends requests to one site with one token. Any thread may use it."""

    def __init__(self, url: str, token: str) -> None:
        self.url, self._token = url.rstrip("/"), token
        self._closed = threading.Event()

    def get(self, path: str, **query: str | int) -> Any:
        with self._reply("GET", path, params=query, timeout=_REQUEST_SECONDS) as reply:
            return reply.json()

    def post(self, path: str, body: Json | None = None) -> Any:
        with self._reply("POST", path, json=body, timeout=_REQUEST_SECONDS) as reply:
            return reply.json()

    def follow(self, path: str, query: Callable[[], Json] = dict) -> Iterator[Json | Unreachable]:
        """Yield each message of a stream, and each failure, and open it again until the client is closed."""
        failures = 0
        while not self._closed.is_set():
            try:
                with self._reply("GET", path, params=query(), timeout=_STREAM_SECONDS, stream=True) as reply:
                    for line in reply.iter_lines(chunk_size=None):
                        failures = 0
                        if line.startswith(b"data:"):
                            yield json.loads(line.removeprefix(b"data:"))
            except Unreachable as error:
                failures = min(failures + 1, len(_RETRY_SECONDS) - 1)
                yield error
            self._closed.wait(_RETRY_SECONDS[failures])

    def close(self) -> None:
        self._closed.set()

    @contextmanager
    def _reply(self, method: str, path: str, **options: Any) -> Iterator[requests.Response]:
        address = f"{self.url}/api/v1/{path}"
        try:
            # A redirect would turn a POST into a GET.
            with requests.request(
                method, address, auth=self._sign, allow_redirects=False, **options
            ) as reply:
                if reply.status_code in (408, 429) or reply.status_code >= 500:
                    raise Unreachable(f"it answered {reply.status_code}")
                if reply.status_code >= 300:
                    raise self._refusal(reply)
                yield reply
        except requests.RequestException as error:
            raise Unreachable(type(error).__name__) from error
        except json.JSONDecodeError as error:
            raise Unreachable("a message was cut short") from error

    def _sign(self, request: requests.PreparedRequest) -> requests.PreparedRequest:
        request.headers["Authorization"] = f"Token {self._token}"
        return request

    def _refusal(self, reply: requests.Response) -> SiteRefused:
        try:
            body = reply.json()
            return SiteRefused(body["detail"], body["code"], reply.status_code)
        except (ValueError, LookupError, TypeError):
            moved = f" It has moved to {reply.headers['Location']}." if reply.is_redirect else ""
            detail = f"{reply.url} answered {reply.status_code}, and not as Ringside does.{moved}"
            return SiteRefused(detail, "wrong_site", reply.status_code)
