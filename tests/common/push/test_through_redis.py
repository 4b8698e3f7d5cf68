"""Announcements between the processes of a production site. Streams are not checked against the database."""

import pytest

from common.push import publishing
from tests.support import wait_until
from tests.support.bouts import start_bout
from tests.support.services import Redis

pytestmark = pytest.mark.slow


def test_changes_are_pushed_through_redis_before_and_after_it_is_killed(
    listen, settings, monkeypatch, player, rival
):
    monkeypatch.setattr(publishing, "RETRY_SECONDS", 0)
    bout, local = start_bout(player, rival), []

    def note(topics, **kwargs):
        local.extend(topics)

    def change_is_pushed():
        bout.save_change()
        return stream.next().id == str(bout.version)

    def is_heard():
        return redis.client.pubsub_numsub(publishing.REDIS_CHANNEL)[0][1] == 1

    publishing.announced_here.connect(note)
    with Redis() as redis:
        settings.PUSH_REDIS_URL = redis.url
        stream = listen(f"/api/v1/bouts/{bout.pk}/stream/?version={bout.version}")
        wait_until(is_heard)
        assert (change_is_pushed(), local) == (True, [])

        redis.stop(kill=True)
        assert (change_is_pushed(), local) == (True, [f"bout:{bout.pk}"])

        redis.start()
        wait_until(is_heard)
        assert (change_is_pushed(), len(local)) == (True, 1)
