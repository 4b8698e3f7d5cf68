import signal

import pytest

from common import cache
from tests.support.services import Redis


@pytest.fixture
def server():
    with Redis() as running:
        yield running


def test_counts_are_shared_through_redis_and_go_on_in_memory_while_it_is_down(server, monkeypatch):
    monkeypatch.setattr(cache, "RETRY_SECONDS", 0)
    counts = cache.SharedCache(server.url, {})
    counts.add("logins", 5)
    assert counts.incr("logins") == 6
    assert server.client.get(":1:logins") == b"6"

    server.stop(kill=True)
    assert counts.get("logins") is None
    assert counts.add("logins", 0)
    assert counts.incr("logins") == 1

    server.start()
    counts.set("logins", 9)
    assert server.client.get(":1:logins") == b"9"


def test_a_redis_that_hangs_is_waited_for_once_and_not_by_every_request(server, monkeypatch, caplog):
    monkeypatch.setattr(cache, "RETRY_SECONDS", 600)
    server.process.send_signal(signal.SIGSTOP)
    try:
        answers = [cache.SharedCache(server.url, {}).get_or_set("name", number) for number in range(3)]
    finally:
        server.process.send_signal(signal.SIGCONT)

    assert answers == [0, 0, 0]
    assert caplog.text.count("Redis failed") == 1
