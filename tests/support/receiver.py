"""A receiver of webhooks on loopback, which can behave badly."""

import json
import threading
from collections import namedtuple
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import standardwebhooks

Request = namedtuple("Request", "path headers body")


class Receiver:
    """Holds a port, and refuses connections to it until `listen` is called. `behave` answers each request."""

    def __init__(self, host="127.0.0.1", port=0):
        self.requests, self.connections, self.behave = [], 0, answering(204)
        self.closing, self._thread = threading.Event(), None
        self._server = ThreadingHTTPServer((host, port), _Handler, bind_and_activate=False)
        self._server.receiver = self
        self._server.server_bind()
        self.port = self._server.server_port
        self.url = f"http://{host}:{self.port}/hook"

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.closing.set()
        if self._thread:
            self._server.shutdown()
        self._server.server_close()

    def listen(self):
        self._server.server_activate()
        self._thread = threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True)
        self._thread.start()
        return self

    def use_tls(self, context):
        self._server.socket = context.wrap_socket(self._server.socket, server_side=True)

    @property
    def bodies(self):
        return [json.loads(each.body) for each in self.requests]

    @property
    def ids(self):
        return [each.headers["webhook-id"] for each in self.requests]

    def verified(self, secret):
        """Return the bodies, once the Standard Webhooks library has checked each one's signature."""
        return [standardwebhooks.Webhook(secret).verify(each.body, each.headers) for each in self.requests]


class _Handler(BaseHTTPRequestHandler):
    def setup(self):
        self.server.receiver.connections += 1
        super().setup()

    def do_POST(self):
        receiver, body = self.server.receiver, self.rfile.read(int(self.headers["Content-Length"]))
        behave = receiver.behave
        receiver.requests.append(Request(self.path, dict(self.headers), body))
        with suppress(OSError):
            behave(self.wfile, receiver.closing)


def answering(status, headers=""):
    return lambda out, closing: out.write(f"HTTP/1.1 {status} Said\r\n{headers}\r\n".encode())


def hanging(out, closing):
    closing.wait(120)


def repeating(start, part, *, pause=0.0, most=2000):
    """Give a behaviour that writes `start` and then `part` again and again. Its `sent` counts the parts."""

    def behave(out, closing):
        out.write(start)
        while behave.sent < most and not closing.wait(pause):
            out.write(part)
            behave.sent += 1

    behave.sent = 0
    return behave
