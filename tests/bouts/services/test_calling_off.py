import pytest

from bouts.models import Bout
from games.hosted import GAMES
from tests.bouts.helpers import TITLE, move, nothing_moved, page, shown
from tests.support.bouts import ApiDoor, PageDoor, prompt_of, start_bout

pytestmark = pytest.mark.usefixtures("audit_stays_clean")


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("root", ["", "/api/v1"])
def test_a_bout_whose_opponent_never_moves_can_be_called_off(player, rival, game, root):
    bout = start_bout(player, rival, game=game, **TITLE)
    while not prompt_of(bout, rival):
        move(bout, player)
    assert "Call the bout off" in page(bout, player)
    assert shown(bout, player)["may_call_off"] is True
    client = (ApiDoor if root else PageDoor)(player).client

    replies = [client.post(f"{root}/bouts/{bout.pk}/call-off/").status_code for _ in range(2)]

    assert replies == ([200, 200] if root else [302, 302])
    bout.refresh_from_db()
    assert (bout.status, bout.cancellation) == ("cancelled", "called_off")
    assert nothing_moved()
    assert "called off" in rival.notifications.first().text


def test_it_is_too_late_to_call_off_once_the_opponent_has_moved(api, player, rival):
    bout = start_bout(player, rival)
    move(bout, rival)

    reply = api(player).post(f"/api/v1/bouts/{bout.pk}/call-off/")

    assert (reply.status_code, reply.json()["code"]) == (409, "cannot_call_off")
    assert "Call the bout off" not in page(bout, player)


def test_defaults_that_the_clock_played_are_no_move(clock, api, player, rival):
    bout = start_bout(player, rival)
    move(bout, player)
    clock.run(seconds=60)

    assert api(player).post(f"/api/v1/bouts/{bout.pk}/call-off/").status_code == 200


def test_a_table_of_three_waits_for_one_missed_deadline(clock, player, rival, reviewer):
    bout = start_bout(player, rival, reviewer, game="fisto", youngest="rival")
    assert shown(bout, player)["may_call_off"] is False

    clock.run(seconds=60)

    assert shown(bout, player)["may_call_off"] is True


def test_an_events_bout_is_left_to_its_event(api, player, rival):
    bout = start_bout(player, rival)
    Bout.objects.update(event_path="/events/1/")

    assert api(player).post(f"/api/v1/bouts/{bout.pk}/call-off/").status_code == 409
