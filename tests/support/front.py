"""The `front_server` fixture: what `live_server` is, but served by Granian through the ASGI front."""

import asyncio
import socket
import threading
from concurrent.futures import wait

import pytest
from django.core.handlers.wsgi import WSGIHandler
from django.db import connections
from granian.constants import HTTPModes, Interfaces
from granian.server.embed import Server

from common.capped.running import AT_ONCE
from common.front import pool
from common.front.application import Front
from tests.support import wait_until
from tests.support.services import free_port

THREADS = {
    pool.executor: pool.THREADS,
    pool.images: pool.IMAGE_THREADS,
    pool.prints: pool.PRINT_THREADS,
    pool.uploads: AT_ONCE,
}


def _close_connections(everyone):
    everyone.wait(60)
    connections.close_all()


class FrontServer:
    """Serves an ASGI application from a thread of this process, inside a `with` block."""

    def __init__(self, application):
        self.application, self.port, self.requests = application, free_port(), set()
        self.url = f"http://127.0.0.1:{self.port}"

    def __enter__(self):
        self._thread = threading.Thread(target=lambda: asyncio.run(self._serve()), daemon=True)
        self._thread.start()
        wait_until(self._is_listening)
        return self

    def __exit__(self, *exception):
        self.loop.call_soon_threadsafe(self._stopping.set)
        self._thread.join()
        # No thread may still be using the database when the test's rows are deleted.
        for executor, threads in THREADS.items():
            everyone = threading.Barrier(threads)
            wait([executor.submit(_close_connections, everyone) for _ in range(threads)])

    def drop_connections(self):
        """End every request that is under way, as the loss of a web process would."""
        self.loop.call_soon_threadsafe(lambda: [task.cancel() for task in self.requests])

    async def _serve(self):
        self.loop, self._stopping = asyncio.get_running_loop(), asyncio.Event()
        server = Server(
            self._answer,
            port=self.port,
            interface=Interfaces.ASGINL,
            http=HTTPModes.http1,
            websockets=False,
            backpressure=4096,
            log_enabled=False,
        )
        serving = asyncio.create_task(server.serve())
        await self._stopping.wait()
        server.stop()
        self.drop_connections()
        await asyncio.wait([serving], timeout=1)

    async def _answer(self, scope, receive, send):
        task = asyncio.create_task(self.application(scope, receive, send))
        self.requests.add(task)
        task.add_done_callback(self.requests.discard)
        await asyncio.wait([task])
        if not task.cancelled():
            task.result()

    def _is_listening(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0


@pytest.fixture
def front_server(transactional_db, request):
    """The site at `front_server.url`, on the test database. Its event loop is `front_server.loop`."""
    visits = request.getfixturevalue("visit") if "visit" in request.fixturenames else None
    # Importing `ringside.asgi` would start a heartbeat that outlived the test.
    with FrontServer(Front(WSGIHandler())) as server:
        yield server
        # A page would reopen its stream on a server that is stopping, and log the 500 that it got.
        if visits:
            visits.close()
