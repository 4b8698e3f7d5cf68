"""Requests written byte by byte, for what an HTTP library would not send."""

import socket
from http.client import HTTPResponse


class Connection:
    """A connection to a server on loopback, to be used in a `with` block."""

    def __init__(self, server, *, small_buffer=False):
        self.socket = socket.socket()
        if small_buffer:
            self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        self.socket.settimeout(60)
        self.socket.connect(("127.0.0.1", server.port))

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.socket.close()

    def start(self, request, body=b"", **headers):
        """Send a request such as "GET /", with headers such as `content_length=9` and any of its body."""
        lines = [f"{request} HTTP/1.1", "Host: 127.0.0.1"]
        lines += [f"{name.replace('_', '-')}: {value}" for name, value in headers.items()]
        return self.send("\r\n".join([*lines, "", ""]).encode() + body)

    def send(self, data):
        self.socket.sendall(data)
        return self

    def reply(self, *, read=True):
        """Return the reply, with its content as `body` unless it is not to be read."""
        reply = HTTPResponse(self.socket)
        reply.begin()
        reply.body = reply.read() if read else None
        return reply


def chunk(data):
    return b"%x\r\n%b\r\n" % (len(data), data)


def ask(server, request, body=b"", **headers):
    """Send one request on a connection of its own, and return the reply."""
    with Connection(server) as connection:
        return connection.start(request, body, **headers).reply()
