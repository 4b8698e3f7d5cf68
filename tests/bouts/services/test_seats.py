"""Tables that mix open seats, seats for friends with the link, and players who are named."""

import pytest

from accounts.models import User
from bouts.models import Bout
from tests.support.bouts import PageDoor

BOUTS = "/api/v1/bouts/"


def set_table(host, **form):
    return PageDoor(host).client.post("/play/new/", {"game": "fisto", **form})


@pytest.fixture(params=["page", "api"])
def mixed_table(request, api, player):
    if request.param == "page":
        set_table(player, seat="link", seat3="open")
    else:
        api(player).post(BOUTS, {"game": "fisto", "open_seats": 1, "link_seats": 1})
    return Bout.objects.get()


def test_a_table_with_a_friends_seat_is_listed_for_as_long_as_its_open_seat_is_free(
    api, client, mixed_table, rival, reviewer
):
    join = f"{BOUTS}{mixed_table.pk}/join/"
    assert list(client.get("/play/").context["open_tables"]) == [mixed_table]

    assert api(rival).post(join, {}).status_code == 200

    assert list(client.get("/play/").context["open_tables"]) == []
    assert api(reviewer).post(join, {}).status_code == 403
    assert api(reviewer).post(join, {"invite": mixed_table.invite}).json()["status"] == "live"


def test_a_friend_who_comes_first_leaves_the_open_seat_to_a_stranger(api, mixed_table, rival, reviewer):
    join = f"{BOUTS}{mixed_table.pk}/join/"
    api(rival).post(join, {"invite": mixed_table.invite})

    assert api(reviewer).post(join, {}).json()["status"] == "live"


@pytest.mark.parametrize("names", ["", "rival", " , rival,"])
def test_a_seat_left_unnamed_is_an_error_and_the_form_is_kept(player, rival, names):
    reply = set_table(player, seat="named", seat3="named", names=names)

    assert reply.status_code == 400
    assert "2 seats are for named players" in reply.text
    assert f'value="{names}"' in reply.text
    assert not Bout.objects.exists()


@pytest.mark.parametrize("game", ["trading", "fightcard", "fisto"])
def test_a_friend_with_no_account_follows_the_link_and_plays_as_a_guest(client, player, game):
    set_table(player, game=game, seat="link", heeded="yes")
    bout = Bout.objects.get()
    assert "Play as a guest" in client.get(bout.invite_path).text

    table = client.post(f"/bouts/{bout.pk}/join/?invite={bout.invite}", {"heeded": "yes"}, follow=True)

    assert table.context["viewpoint"].seat.user.is_guest
    assert ">Unrated<" in table.text


@pytest.mark.parametrize("invite", ["", "a guess"])
def test_without_the_link_no_guest_is_made(client, player, invite):
    set_table(player, seat="open")

    reply = client.post(f"/bouts/{Bout.objects.get().pk}/join/?invite={invite}")

    assert reply.url.startswith("/accounts/login/")
    assert User.objects.count() == 1
