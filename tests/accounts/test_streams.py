"""A user's notifications as a stream, and the end of a stream when its right ends."""

from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.db import transaction
from django.utils import timezone

from accounts.models import User
from accounts.news.inbox import mark_read
from accounts.services.tokens import issue_token, revoke_token, tokens_of
from bouts.services import lobby
from bouts.services.table_requests import read_table_request
from common.push.publishing import announce
from tests.support import PASSWORD
from tests.support.bouts import start_bout
from tests.support.streams import logged_in, messages_in


def challenge(host, other):
    return lobby.open_table(host, read_table_request({"game": "fightcard", "opponents": [other.username]}))


def token_for(user, name="Script"):
    return {"Authorization": f"Token {issue_token(user, name)}"}


def test_a_program_hears_of_its_own_notifications_and_of_their_being_read(listen, player, rival, reviewer):
    stream = listen("/api/v1/me/stream/", token_for(player))
    assert stream.next() == (None, "0", '{"unread":0,"notifications":[]}')

    challenge(rival, reviewer)
    bout = challenge(rival, player)

    news = stream.next()
    [notification] = news.json["notifications"]
    assert (news.id, news.json["unread"]) == (str(notification["id"]), 1)
    assert notification["page"].endswith(bout.get_absolute_url())
    mark_read(player, notification["id"])
    assert stream.next() == (None, news.id, '{"unread":0,"notifications":[]}')


def test_a_resumed_stream_is_sent_every_notification_that_it_missed(
    listen, checked, player, rival, monkeypatch
):
    monkeypatch.setattr("accounts.streams.api.MOST_IN_A_MESSAGE", 2)
    for _ in range(4):
        challenge(rival, player)
    first, *missed = player.notifications.order_by("pk").values_list("pk", flat=True)

    stream = listen("/api/v1/me/stream/", token_for(player) | {"Last-Event-ID": str(first)})

    sent = [[each["id"] for each in stream.next().json["notifications"]] for _ in range(2)]
    assert sent == [missed[:2], missed[2:]]


def test_a_notification_that_commits_after_a_newer_one_is_still_sent(listen, player, rival):
    stream = listen("/api/v1/me/stream/", token_for(player))
    stream.next()
    with transaction.atomic():
        for _ in range(2):
            challenge(rival, player)
        newer, late = player.notifications.all()
        player.notifications.filter(pk=late.pk).delete()
    first = stream.next()

    late.save()
    announce("news", player.pk)

    sent = [(each.id, [row["id"] for row in each.json["notifications"]]) for each in (first, stream.next())]
    assert sent == [(str(newer.pk), [newer.pk]), (str(newer.pk), [late.pk])]


@pytest.mark.parametrize("path", ["/notifications/stream/?", "/bouts/{bout}/stream/?", "/play/stream/?"])
def test_every_pages_stream_carries_the_number_on_the_bell(listen, player, rival, path):
    bout = start_bout(rival, bots=["random"], game="fightcard")
    stream = listen(f"{path.format(bout=bout.pk)}viewer={player.pk}&unread=0", logged_in(player)[1])

    challenge(rival, player)

    assert stream.next(lambda message: message.name == "unread").data == "1"


def log_out(user, client):
    client.post("/accounts/logout/")


def change_password(user, client):
    reply = client.post(
        "/api/v1/me/password/", {"password": PASSWORD, "new_password": "A longer one 9"}, "application/json"
    )
    assert reply.status_code == 204


def revoke(user, client):
    revoke_token(user, tokens_of(user).get(name="Script").token_key)


def deactivate(user, client):
    user.is_active = False
    user.save()


def delete_account(user, client):
    reply = client.post(
        "/api/v1/me/delete/", {"username": user.username, "password": PASSWORD}, "application/json"
    )
    assert not User.objects.get(pk=user.pk).is_active, reply.text


@pytest.mark.slow
@pytest.mark.parametrize("announced", [True, False], ids=["announced", "found by the check"])
@pytest.mark.parametrize(
    ("change", "ended"),
    [
        (log_out, {"session"}),
        (change_password, {"session", "other session"}),
        (revoke, {"token"}),
        (deactivate, {"session", "other session", "token", "other token"}),
    ],
)
def test_streams_end_with_their_right_and_are_sent_nothing_after_it(
    listen, request, player, rival, change, ended, announced
):
    if not announced:
        request.getfixturevalue("checked")
    bout = start_bout(player, rival, game="fightcard")
    client, cookie = logged_in(player)
    page, api = f"/bouts/{bout.pk}/stream/", f"/api/v1/bouts/{bout.pk}/stream/"
    streams = {
        "session": listen(page, cookie),
        "other session": listen(api, logged_in(player)[1]),
        "token": listen(api, token_for(player)),
        "other token": listen(api, token_for(player, "Other")),
    }
    for stream in streams.values():
        stream.next()

    change(player, client)
    bout.save_change()

    for name, stream in streams.items():
        assert stream.rest() == [] if name in ended else stream.next().id == str(bout.version), name


def test_deleting_an_account_ends_its_streams(listen, player):
    client, cookie = logged_in(player)
    streams = [
        listen("/notifications/stream/?unread=0", cookie),
        listen("/api/v1/me/stream/", token_for(player)),
    ]

    delete_account(player, client)

    assert [len(stream.rest()) for stream in streams] == [0, 1]


def test_an_idle_stream_ends_when_its_session_runs_out(listen, checked, player):
    stream = listen("/notifications/stream/?unread=0", logged_in(player)[1])

    Session.objects.update(expire_date=timezone.now() - timedelta(seconds=1))

    assert stream.rest() == []


def test_a_page_that_was_drawn_for_somebody_else_is_told_to_load_again(client, player, rival):
    bout = start_bout(player, rival)
    path = f"/bouts/{bout.pk}/stream/?viewer="

    assert messages_in(client.get(f"{path}{player.pk}")) == [("reload", None, "logged-out")]
    client.force_login(rival)
    for drawn_for in (player.pk, ""):
        assert messages_in(client.get(f"{path}{drawn_for}")) == [("reload", None, "now")]
