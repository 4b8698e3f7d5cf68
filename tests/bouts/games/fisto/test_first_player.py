from datetime import timedelta

from django.utils import timezone

from bouts.models import Bout
from tests.support.bouts import beat, start_bout


def starter(bout):
    return bout.seats.get(number=bout.view["active"]).user


def test_the_player_whom_the_host_names_as_youngest_goes_first(player, rival):
    for youngest in (player, rival) * 3:
        assert starter(start_bout(player, rival, game="fisto", youngest=youngest.username)) == youngest


def test_whoever_lost_these_players_last_game_today_goes_first_instead(player, rival, make_user):
    def next_starter(*others):
        return starter(start_bout(player, rival, *others, game="fisto", youngest="player"))

    beat(rival, player, game="fisto")
    beat(player, rival, game="fisto")
    assert (next_starter(), next_starter(make_user("third"))) == (rival, player)
    Bout.objects.filter(status="finished").update(ended_at=timezone.now() - timedelta(days=1))
    assert next_starter() == player


def test_a_youngest_player_who_has_no_account_is_refused(api, player):
    reply = api(player).post("/api/v1/bouts/", {"game": "fisto", "bots": ["novice"], "youngest": "nobody"})
    assert reply.status_code == 400
    assert "nobody" in reply.json()["detail"]
