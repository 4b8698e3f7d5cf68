"""What every stream does, shown on those of a bout."""

import json
from contextlib import suppress
from http.client import IncompleteRead
from itertools import islice

import pytest
from django.db import OperationalError, transaction
from django.db.models import F

from accounts.services.tokens import issue_token
from bouts.api.stream import ApiBoutFeed
from bouts.models import Bout
from bouts.views.streams import TableFeed
from common.push import connection, hub, responses
from common.push.feeds import Update
from common.push.publishing import announce
from tests.support import wait_until
from tests.support.bouts import start_bout
from tests.support.raw_http import Connection
from tests.support.streams import logged_in, messages_in, parse


@pytest.fixture
def bout(player, rival):
    return start_bout(player, rival, game="fightcard")


def test_a_change_is_pushed_when_it_commits_and_not_if_it_is_rolled_back(listen, bout):
    stream = listen(f"/api/v1/bouts/{bout.pk}/stream/")
    assert stream.reply.headers["Content-Type"].startswith("text/event-stream")
    assert stream.next().id == str(bout.version)

    with transaction.atomic():
        Bout.objects.get().save_change(failures=7)
        transaction.set_rollback(True)
    bout.save_change(failures=1)

    pushed = stream.next()
    assert (pushed.id, pushed.json["failures"]) == (str(bout.version), 1)


def test_a_change_whose_announcement_was_lost_is_found_in_the_database(listen, checked, bout):
    stream = listen(f"/api/v1/bouts/{bout.pk}/stream/")
    stream.next()

    for more in (1, 2):
        Bout.objects.update(version=F("version") + 1)
        assert stream.next().json["version"] == bout.version + more


def test_a_change_made_while_a_stream_is_being_opened_is_not_missed(listen, bout, monkeypatch):
    listen(f"/api/v1/bouts/{bout.pk}/stream/").next()
    catch_up = responses._catch_up

    def catch_up_and_then_change(feeds):
        start = catch_up(feeds)
        bout.save_change(failures=1)
        return start

    monkeypatch.setattr(responses, "_catch_up", catch_up_and_then_change)
    stream = listen(f"/api/v1/bouts/{bout.pk}/stream/")

    assert [stream.next().json["failures"] for _ in range(2)] == [0, 1]


def test_a_resumed_stream_is_sent_only_what_it_lacks(listen, bout):
    path = f"/api/v1/bouts/{bout.pk}/stream/"
    behind = listen(path, {"Last-Event-ID": str(bout.version - 1)})
    current = listen(path + "?version=1", {"Last-Event-ID": str(bout.version)})
    assert behind.next().id == str(bout.version)

    bout.save_change()

    assert behind.next().id == current.next().id == str(bout.version)
    assert current.messages[0].json["events"] == []


@pytest.mark.parametrize("last", ["", "x", "-1", "²", "9" * 5000, "99999"])
def test_a_stream_resumed_from_an_id_that_it_never_sent_starts_afresh(client, bout, last):
    [message] = messages_in(client.get(f"/api/v1/bouts/{bout.pk}/stream/", headers={"Last-Event-ID": last}))

    assert message.id == str(bout.version)


def test_an_update_is_drawn_once_for_all_spectators_and_once_for_each_player(
    listen, bout, player, reviewer, monkeypatch
):
    path = f"/bouts/{bout.pk}/stream/?version={bout.version}&events={bout.event_count}"
    viewers = [None, None, None, logged_in(reviewer)[1], logged_in(player)[1], logged_in(player)[1]]
    streams = [listen(path, headers) for headers in viewers]
    drawn, draw = [], TableFeed.draw

    def count_drawings(feed, position):
        update = draw(feed, position)
        drawn.extend([str(feed.player)] if update.message else [])
        return update

    monkeypatch.setattr(TableFeed, "draw", count_drawings)
    bout.save_change()

    assert len({stream.next().data for stream in streams}) == 2
    assert sorted(drawn) == ["None", "player"]


def test_a_stream_that_cannot_be_drawn_ends_so_that_its_client_tries_again(listen, bout, monkeypatch, caplog):
    stream = listen(f"/api/v1/bouts/{bout.pk}/stream/")
    stream.next()

    def fail(feed, position):
        raise OperationalError("The database is down.")

    monkeypatch.setattr(ApiBoutFeed, "draw", fail)
    announce("bout", bout.pk)

    assert stream.rest() == []
    assert "The database is down." in caplog.text


@pytest.mark.parametrize(("limit", "value"), [("connection.SEND_SECONDS", 0.05), ("hub.MOST_UNSENT", 2)])
def test_a_client_that_has_stopped_reading_is_cut_off(front_server, bout, monkeypatch, limit, value):
    monkeypatch.setattr(f"common.push.{limit}", value)
    monkeypatch.setattr(TableFeed, "pause_seconds", 0)
    monkeypatch.setattr(TableFeed, "draw", lambda feed, position: Update(position, b":" * 2**20 + b"\n\n"))
    with Connection(front_server, small_buffer=True) as client:
        reply = client.start(f"GET /bouts/{bout.pk}/stream/").reply(read=False)
        [stream] = hub._hubs[front_server.loop]._streams_of(TableFeed(bout.pk))

        wait_until(lambda: announce("bout", bout.pk) or stream._is_ending, longest=0.01)

        with suppress(IncompleteRead):
            reply.read()
        wait_until(lambda: not front_server.requests)


def test_an_idle_stream_has_a_heartbeat_that_says_when_the_next_is_due(front_server, bout, monkeypatch):
    monkeypatch.setattr("bouts.views.streams.HEARTBEAT_SECONDS", 0.01)
    with Connection(front_server) as client:
        reply = client.start(f"GET /bouts/{bout.pk}/stream/?version={bout.version}").reply(read=False)

        assert list(islice(parse(map(bytes.decode, reply)), 3)) == [("alive", None, "0.01")] * 3
        assert reply.headers["X-Accel-Buffering"] == "no"


def test_an_account_and_an_address_may_each_hold_so_many_streams(listen, bout, player, rival, settings):
    settings.STREAM_LIMITS = (2, 3)
    path = f"/api/v1/bouts/{bout.pk}/stream/"
    token = {"Authorization": f"Token {issue_token(player)}"}
    first, _second, refused = (listen(path, token) for _ in range(3))

    assert (refused.reply.status, refused.reply.headers["Retry-After"]) == (429, "10")
    assert json.loads(refused.refusal)["code"] == "too_many_streams"
    assert listen(path).next()
    assert b"One address may have 3 streams open" in listen(path).refusal
    page = listen(f"/bouts/{bout.pk}/stream/", logged_in(rival)[1])
    assert [message.name for message in page.rest()] == ["table", "poll"]

    first.close()
    wait_until(lambda: listen(path, token).reply.status == 200)


def test_closed_streams_leave_nothing_behind(listen, front_server, bout, player):
    streams = [listen(f"/bouts/{bout.pk}/stream/?unread=0", logged_in(player)[1]) for _ in range(3)]
    kept = hub._hubs[front_server.loop]
    assert (len(kept._feeds), connection.held_by[player.pk]) == (2, 3)

    for stream in streams:
        stream.close()

    wait_until(lambda: not front_server.requests)
    assert (kept._feeds, kept._accounts, connection.held_by) == ({}, {}, {})


def test_where_no_connection_can_be_held_a_stream_catches_up_and_says_when_to_ask_again(client, bout):
    assert client.get(f"/api/v1/bouts/{bout.pk}/stream/").text.endswith("\n\nretry: 1000\n\n")
    assert messages_in(client.get(f"/bouts/{bout.pk}/stream/?version={bout.version}")) == [
        ("poll", None, "1")
    ]
    assert client.get(f"/api/v1/bouts/{bout.pk}/?version={bout.version}").status_code == 204
