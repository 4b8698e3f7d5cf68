from dataclasses import astuple

import pytest
from django.utils import timezone

from bouts.models import Bout, Rating, Reign, Seat
from bouts.rankings.glicko import Strength, rate
from bouts.services import ending
from games.interface import Outcome
from tests.bouts.helpers import TITLE, fight
from tests.support.bouts import ApiDoor, PageDoor, beat, play_out, start_bout


def rating_of(user):
    return Rating.objects.get(user=user, game="trading")


def test_the_worked_example_in_glickmans_paper_comes_out():
    results = [(Strength(1400, 30), 1), (Strength(1550, 100), 0), (Strength(1700, 300), 0)]

    after = rate(Strength(1500, 200, 0.06), results)

    assert after.rating == pytest.approx(1464.06, abs=0.02)
    assert after.deviation == pytest.approx(151.52, abs=0.02)
    assert after.volatility == pytest.approx(0.05999, abs=0.00001)


def test_a_table_is_one_rating_period_rated_pairwise_by_ranking(make_user):
    bout = Bout.objects.create(game="trading", status="live", rated=True, due_at=timezone.now())
    seats = []
    for number, (rating, deviation) in enumerate([(1500, 200), (1400, 30), (1550, 100), (1700, 300)]):
        user = make_user(f"seat{number}")
        Rating.objects.create(user=user, game="trading", rating=rating, deviation=deviation)
        seats.append(Seat.objects.create(bout=bout, number=number, user=user, lineup={}))

    ending.finish(bout, seats, Outcome(((3,), (2,), (0,), (1,)), "forfeit"), digest="")

    assert astuple(rating_of(seats[0].user).strength)[:2] == pytest.approx((1464.06, 151.52), abs=0.02)


def test_each_bout_is_a_rating_period(door, worker, player, rival):
    bout = fight(door, worker, player, rival)

    assert rating_of(player).rating == pytest.approx(1662.31, abs=0.01)
    assert rating_of(rival).rating == pytest.approx(1337.69, abs=0.01)
    assert "162" in door(None).everything(bout)[0]


def test_friendly_bouts_and_bouts_against_bots_are_unrated(player, rival):
    beat(player, rival, rated=False, **TITLE)
    against_a_bot = play_out(start_bout(player, bots=["random"], rated=True, **TITLE))

    assert against_a_bot.status == "finished"
    assert not Rating.objects.exists()
    assert not Reign.objects.exists()


def test_a_pair_gets_one_rated_result_a_day(clock, player, rival):
    beat(player, rival)
    after_one = rating_of(player).rating
    beat(player, rival)
    beat(rival, player)
    assert rating_of(player).rating == after_one

    clock.run(days=1)
    beat(player, rival)

    assert rating_of(player).rating > after_one
    assert (rating_of(player).bouts, rating_of(player).opponents) == (2, 1)


def test_the_leaderboard_needs_five_different_opponents(player, make_user):
    visitors = [ApiDoor(None), PageDoor(None)]
    for number in range(5):
        assert [each.ranked() for each in visitors] == [[], []]
        beat(player, make_user(f"opponent{number}"))

    assert [each.ranked() for each in visitors] == [["player"], ["player"]]


def test_a_players_page_shows_their_record_belt_and_history(client, api, player, rival):
    beat(player, rival, **TITLE)
    beat(player, rival)
    beat(rival, player)

    page = client.get("/players/Player/").text

    assert "2–1–0" in page
    assert "Boxing belt" in page
    assert page.count('class="bout-row"') == 3
    assert api().get("/api/v1/players/player/").json()["tally"] == {"wins": 2, "losses": 1, "draws": 0}
