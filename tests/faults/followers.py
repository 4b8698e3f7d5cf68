"""Clients that keep a stream open through every fault, reconnecting as an EventSource does."""

import threading
from contextlib import suppress
from http.client import HTTPException

from tests.support import wait_until
from tests.support.streams import Listener


class Follower:
    """Follows a stream inside a `with` block, resuming it whenever it is lost."""

    def __init__(self, site, path, caller=None):
        self.url, self.listeners = site.url + path, []
        self._headers = {"Authorization": f"Token {caller.token}"} if caller else {}
        self._leaving = threading.Event()
        self._thread = threading.Thread(target=self._follow, daemon=True)

    def __enter__(self):
        self._thread.start()
        wait_until(lambda: self.messages)
        return self

    def __exit__(self, *exception):
        self._leaving.set()
        self._thread.join()
        for listener in self.listeners:
            listener.close()

    @property
    def messages(self):
        return [message for listener in self.listeners for message in listener.messages]

    def reach(self, version):
        """Wait for a message of this version or a later one, and check that none came out of order."""
        wait_until(lambda: int(self.messages[-1].id) >= version)
        versions = [int(message.id) for message in self.messages]
        assert versions == sorted(versions)

    def _follow(self):
        while not self._leaving.wait(0.2):
            if not (self.listeners and self.listeners[-1].is_open):
                resumed = {"Last-Event-ID": self.messages[-1].id} if self.messages else {}
                with suppress(OSError, HTTPException):
                    self.listeners.append(Listener(self.url, self._headers | resumed))
