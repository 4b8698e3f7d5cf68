"""Suspending an account."""

from datetime import timedelta
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.core.management import CommandError, call_command
from django.test import Client
from django.utils import timezone

from accounts.models import User
from accounts.streams.rights import PasswordRight
from binders.models import Pack
from bouts.models import Bout, Reign
from bouts.rankings import belts, ratings
from common.models import AuditEntry
from tests.support import PASSWORD
from tests.support.bouts import beat, start_bout
from tests.support.events import Desk
from tests.support.news import told

WHY = {"reason": "Abuse in event names."}


@pytest.fixture
def suspend(api, reviewer):
    return lambda user: api(reviewer).post(f"/api/v1/accounts/{user.username}/suspend/", WHY)


@pytest.fixture
def lift(api, reviewer):
    return lambda user: api(reviewer).delete(f"/api/v1/accounts/{user.username}/suspend/")


def log_in(client, name="player"):
    return client.post("/accounts/login/", {"login": name, "password": PASSWORD})


def test_suspension_ends_sessions_and_tokens_and_stops_new_ones(player, api, client, suspend):
    token, stream = api(player), PasswordRight(player.pk, player.password)
    log_in(client)
    assert list(PasswordRight.still_held([stream])) == [stream]

    assert suspend(player).status_code == 200

    assert token.get("/api/v1/me/").status_code == 401
    assert client.post("/account/tokens/", {"name": "Another token"}).status_code == 302
    assert list(PasswordRight.still_held([stream])) == []
    with pytest.raises((CommandError, SystemExit)):
        call_command("token", "player")
    assert not player.auth_token_set.exists()
    refusal = log_in(again := Client())
    assert (refusal.status_code, again.get("/account/").status_code) == (403, 302)
    assert WHY["reason"] in refusal.text
    assert WHY["reason"] in client.get("/").text


def test_the_reason_is_told_only_to_somebody_who_knows_the_password(player, client, suspend):
    suspend(player)

    guess = client.post("/accounts/login/", {"login": "player", "password": "a guess"})

    assert WHY["reason"] not in guess.text + client.get("/players/player/").text


def test_their_password_lets_a_suspended_person_export_and_delete_and_do_nothing_else(
    player, rival, client, suspend, time_machine
):
    beat(player, rival)
    Desk(player, guests=2)
    log_in(client)
    suspend(player)
    # Neither the session that the suspension ended nor a wrong password is enough.
    client.post("/accounts/login/", {"login": "player", "password": "a guess"})
    assert client.get("/account/export/").status_code == 302

    assert "/account/export/" in log_in(client).text
    assert b'"player"' in ZipFile(BytesIO(client.get("/account/export/").getvalue())).read("account.json")
    assert (client.get("/account/").status_code, client.get("/api/v1/me/").status_code) == (302, 401)
    time_machine.move_to(timezone.now() + timedelta(minutes=16))
    assert client.get("/account/delete/").status_code == 302

    log_in(client)
    assert (
        "not your password" in client.post("/account/delete/", {"username": "player", "password": "x"}).text
    )
    client.post("/account/delete/", {"username": "player", "password": PASSWORD})
    assert not User.objects.get(pk=player.pk).is_active


def test_a_suspended_guest_deletes_their_account_from_the_browser_that_has_it(client, suspend):
    client.post("/packs/open/")
    guest = Pack.objects.get().user
    suspend(guest)

    assert "/account/delete/" in client.get("/").text
    client.post("/account/delete/", {"username": guest.username})

    assert not User.objects.get(pk=guest.pk).is_active


def test_lifting_lets_them_log_in_but_revives_no_session_or_token(player, api, client, suspend, lift):
    token = api(player)
    log_in(client)
    suspend(player)

    assert [lift(player).status_code, lift(player).status_code] == [204, 409]

    assert (client.get("/account/").status_code, token.get("/api/v1/me/").status_code) == (302, 401)
    log_in(client)
    assert client.get("/account/").status_code == 200
    assert told(player) == [
        "Your suspension has been lifted.",
        f"A moderator suspended your account: {WHY['reason']}",
    ]
    logged = AuditEntry.objects.filter(action__startswith="account.").order_by("pk")
    assert [line.action for line in logged] == ["account.suspended", "account.suspension_lifted"]
    assert logged[0].reason.text == WHY["reason"]


def test_a_request_that_was_under_way_cannot_save_the_suspension_away(player, suspend):
    suspend(player)

    player.set_password("changed at that very moment")
    player.save()

    assert User.objects.get(pk=player.pk).is_suspended


def test_a_guests_link_is_refused_until_the_suspension_is_lifted(rival, client, suspend, lift):
    entry = Desk(rival, guests=3).entry("P1")
    client.post(entry.link)
    suspend(entry.user)

    by_key = Client().get("/api/v1/me/", headers={"Authorization": f"Guest {entry.key}"})
    assert (by_key.status_code, by_key.json()["code"]) == (403, "suspended")
    assert (Client().post(entry.link).status_code, client.get("/account/").status_code) == (403, 302)
    lift(entry.user)
    assert client.get("/account/").status_code == 200


def test_nobody_is_left_waiting_for_a_suspended_player(player, rival, reviewer, api, suspend):
    live = start_bout(player, rival)
    table = api(player).post("/api/v1/bouts/", {"game": "fightcard"}).json()["id"]
    running, ahead = (Desk(rival, guests=3, accounts=[player], start=start) for start in (True, False))
    own = Desk(player, guests=2)

    suspend(player)

    assert [Bout.objects.get(pk=pk).status for pk in (live.pk, table)] == ["finished", "cancelled"]
    assert list(player.entries.values_list("tournament", "status")) == [(running.id, "dropped")]
    assert list(reviewer.organised.all()) == [own.event]
    refusals = [
        api(rival).post("/api/v1/bouts/", {"game": "fightcard", "opponents": ["player"]}),
        api(rival).post(f"/api/v1/bouts/{live.pk}/rematch/"),
        ahead.post("invite", usernames=["player"]),
        ahead.post("appoint", username="player"),
        running.post(f"entries/{running.entry('player').pk}/admit"),
    ]
    assert [each.json()["code"] for each in refusals] == ["suspended"] * 5
    call_command("audit")


def test_a_suspended_champion_leaves_the_rankings_and_keeps_the_belt_for_30_days(player, rival, suspend):
    beat(player, rival, deck="boxing", title=True)
    suspend(player)

    assert [rating.user for rating in ratings.provisional("trading")] == [rival]
    belts.vacate_abandoned(timezone.now() + timedelta(days=29))
    assert not Reign.objects.get().vacated
    belts.vacate_abandoned(timezone.now() + timedelta(days=31))
    assert Reign.objects.get().vacated


def test_staff_must_lose_their_role_first_and_a_suspended_account_gets_none(
    player, reviewer, administrator, api, suspend
):
    admin = api(administrator)
    suspend(player)

    assert [suspend(each).status_code for each in (administrator, reviewer, player)] == [403, 403, 409]
    assert admin.post("/api/v1/accounts/reviewer/suspend/", WHY).json()["code"] == "has_role"
    assert admin.post("/api/v1/accounts/player/role/", {"role": "reviewer"}).json()["code"] == "suspended"
