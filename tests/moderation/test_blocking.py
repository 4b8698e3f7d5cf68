"""Blocking a player."""

import pytest

from bouts.models import Bout, Status
from tests.support.bouts import beat
from tests.support.events import Desk
from tests.support.news import told
from tournaments.services import online


def table(client, **request):
    return client.post("/api/v1/bouts/", {"game": "fightcard", **request})


def lobby_of(client):
    return [bout["id"] for bout in client.get("/api/v1/bouts/?status=waiting").json()["results"]]


def test_a_player_who_keeps_being_challenged_can_put_an_end_to_it(player, rival, api):
    own, pest = api(player), api(rival)
    for _ in range(2):
        own.post(f"/api/v1/bouts/{table(pest, opponents=['player']).json()['id']}/leave/")
    table(pest, opponents=["player"])

    assert [own.post("/api/v1/players/rival/block/").status_code for _ in range(2)] == [200, 200]

    assert list(Bout.objects.values_list("cancellation", flat=True)) == ["declined"] * 3
    for refusal in (table(pest, opponents=["player"]), table(own, opponents=["rival"])):
        assert (refusal.status_code, refusal.json()["code"]) == (403, "blocked")
    assert told(rival, "block") == []
    assert [each["username"] for each in own.get("/api/v1/me/blocked/").json()["results"]] == ["rival"]
    assert pest.get("/api/v1/me/blocked/").json()["results"] == []

    own.delete("/api/v1/players/rival/block/")
    assert table(pest, opponents=["player"]).status_code == 201


@pytest.mark.parametrize("host_blocks", [True, False])
def test_neither_sees_or_joins_the_others_tables_even_with_the_link(player, rival, api, client, host_blocks):
    host, other = api(player), api(rival)
    (host if host_blocks else other).post(f"/api/v1/players/{'rival' if host_blocks else 'player'}/block/")
    bout = Bout.objects.get(pk=table(host).json()["id"])

    assert (lobby_of(other), lobby_of(api())) == ([], [bout.pk])
    assert f"/bouts/{bout.pk}/" in client.get("/play/").text
    client.force_login(rival)
    assert f"/bouts/{bout.pk}/" not in client.get("/play/").text
    assert other.post(f"/api/v1/bouts/{bout.pk}/join/", {"invite": bout.invite}).json()["code"] == "blocked"
    assert not rival.seats.exists()


def test_they_do_not_meet_at_a_third_players_table_or_in_a_rematch(player, rival, reviewer, api):
    fought = beat(player, rival)
    bout = table(api(reviewer), game="fisto", open_seats=3).json()["id"]
    api(player).post("/api/v1/players/rival/block/")
    api(player).post(f"/api/v1/bouts/{bout}/join/")

    assert lobby_of(api(rival)) == []
    for path in (f"{bout}/join", f"{fought.pk}/rematch"):
        assert api(rival).post(f"/api/v1/bouts/{path}/").json()["code"] == "blocked"


def test_events_still_pair_them(player, rival, reviewer, api):
    api(player).post("/api/v1/players/rival/block/")

    event = Desk(reviewer, guests=0, accounts=[player, rival], mode="online", game="fightcard")
    online.advance(event.id)

    assert {seat.user for seat in Bout.objects.get(status=Status.LIVE).seats.all()} == {player, rival}


def test_a_player_blocks_from_the_others_page_and_unblocks_from_their_list(player, rival, client):
    client.force_login(player)
    assert "/players/rival/block/" in client.get("/players/rival/").text

    assert "/players/rival/unblock/" in client.post("/players/rival/block/", follow=True).text
    assert "Challenge" not in client.get("/players/rival/").text
    assert "You block nobody" in client.post("/players/rival/unblock/", follow=True).text
    assert client.post("/players/player/block/").status_code == 400
