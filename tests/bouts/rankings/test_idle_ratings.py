"""A rating grows less certain while its player is away."""

import math

import pytest
from django.db.models import F
from django.utils import timezone

from bouts.models import Bout, Rating, RatingRules, Seat
from bouts.rankings.consistency import rating_problems
from tests.support.bouts import beat


def deviation(api):
    return api().get("/api/v1/players/player/").json()["ratings"][0]["deviation"]


def test_the_deviation_grows_by_the_volatility_for_each_idle_day_up_to_a_newcomers(
    api, client, clock, player, rival
):
    beat(player, rival)
    fresh = deviation(api)
    clock.run(days=100)

    grown = math.sqrt(fresh**2 + 100 * (173.7178 * 0.06) ** 2)
    assert deviation(api) == pytest.approx(grown, abs=0.01)
    assert f"± {grown:.0f}" in client.get("/rankings/").text
    clock.run(days=1000)
    assert deviation(api) == 350


def test_a_result_after_years_away_moves_a_rating_as_much_as_a_newcomers(
    api, clock, player, rival, make_user
):
    beat(player, rival)
    Rating.objects.update(rating=1500)
    clock.run(days=1000)

    bout = beat(player, make_user("newcomer"))

    assert bout.seats.get(user=player).rating_change == pytest.approx(162.31, abs=0.01)
    assert deviation(api) == pytest.approx(290.32, abs=0.01)


def test_the_audit_follows_idle_time_and_catches_any_that_was_altered(clock, player, rival):
    for days in (40, 3, 9):
        beat(player, rival)
        clock.run(days=days)
    assert list(rating_problems("trading")) == []

    Rating.objects.filter(user=player).update(idle_since=timezone.now())
    assert "idle since" in next(rating_problems("trading"))

    Seat.objects.filter(idle_days=40).update(idle_days=F("idle_days") + 1)
    assert "idle days" in next(rating_problems("trading"))


def test_time_from_before_the_rules_changed_is_not_idle_time(clock, player, rival):
    beat(player, rival)
    Bout.objects.update(rating_rules=RatingRules.FIRST)
    clock.run(days=300)
    Rating.objects.update(idle_since=timezone.now())
    clock.run(days=5)

    bout = beat(player, rival)

    assert [seat.idle_days for seat in bout.seats.all()] == [5, 5]
    assert list(rating_problems("trading")) == []
