"""Reads server-sent events, from a whole reply or from a connection that stays open."""

import json
import socket
import threading
from collections import namedtuple
from contextlib import suppress
from functools import partial
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from urllib.parse import urlsplit

import pytest
from django.conf import settings
from django.test import Client

from tests.support import wait_until


class Message(namedtuple("Message", "name id data")):
    @property
    def json(self):
        return json.loads(self.data)


def parse(lines):
    """Yield the messages in these lines. Comments are left out, as a browser leaves them."""
    fields = {}
    for line in lines:
        if line := line.rstrip("\n"):
            name, _, value = line.partition(": ")
            fields.setdefault(name, []).append(value)
            continue
        if "data" in fields:
            yield Message(*fields.get("event", [None]), *fields.get("id", [None]), "\n".join(fields["data"]))
        fields = {}


def messages_in(reply):
    """Return the messages in a reply to Django's test client, for which a stream only catches up."""
    assert (reply.status_code, reply["Content-Type"]) == (200, "text/event-stream; charset=utf-8"), reply.text
    return list(parse(reply.text.split("\n")))


def html_in(reply):
    """Return a page, or the regions that a page's stream sent."""
    if reply["Content-Type"].startswith("text/html"):
        return reply.text
    return "".join(each.data for each in messages_in(reply) if each.name == "table")


def logged_in(user):
    """Return a test client with a session of this user's, and the headers that send the same session."""
    client = Client()
    client.force_login(user)
    return client, {"Cookie": f"{settings.SESSION_COOKIE_NAME}={client.session.session_key}"}


class Listener:
    """Holds one stream open, and collects its messages in a thread. Heartbeats are left out."""

    def __init__(self, url, headers=None, tls=None):
        address = urlsplit(url)
        connect = partial(HTTPSConnection, context=tls) if tls else HTTPConnection
        connection = connect(address.netloc, timeout=120)
        connection.request("GET", f"{address.path}?{address.query}", headers=headers or {})
        self._socket, self.reply = connection.sock, connection.getresponse()
        self.messages, self._taken = [], 0
        self.refusal = None if self.reply.status == 200 else self.reply.read()
        self._thread = threading.Thread(target=self._read, daemon=True)
        self._thread.start()

    def _read(self):
        with suppress(OSError, HTTPException), self.reply:
            for message in parse(line.decode() for line in self.reply):
                if message.name != "alive":
                    self.messages.append(message)

    @property
    def is_open(self):
        return self._thread.is_alive()

    def next(self, wanted=lambda message: True):
        """Wait for the next message that is wanted, and return it."""
        while True:
            wait_until(lambda: len(self.messages) > self._taken or not self.is_open, seconds=30)
            assert len(self.messages) > self._taken, "The stream ended."
            self._taken += 1
            if wanted(self.messages[self._taken - 1]):
                return self.messages[self._taken - 1]

    def rest(self):
        """Wait for the server to end the stream, and return the messages that were not yet taken."""
        wait_until(lambda: not self.is_open, seconds=30)
        return self.messages[self._taken :]

    def close(self):
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)
        self._thread.join()
        self._socket.close()


@pytest.fixture
def listen(front_server, monkeypatch):
    """`listen(path, headers)` opens a stream. The check of the database is off, so only announcements count.

    A test of the check asks for `checked` too.
    """
    monkeypatch.setattr("common.push.hub.TICK_SECONDS", 3600)
    monkeypatch.setattr("common.push.feeds.Feed.pause_seconds", 0.001)
    listeners = []

    def open_stream(path, headers=None):
        listeners.append(Listener(front_server.url + path, headers))
        return listeners[-1]

    yield open_stream
    for listener in listeners:
        listener.close()


@pytest.fixture
def checked(listen, monkeypatch):
    """Turns that round: every announcement is lost, and the database is checked often."""
    monkeypatch.setattr("common.push.hub.TICK_SECONDS", 0.02)
    monkeypatch.setattr("common.push.publishing._publish", lambda topics: None)
