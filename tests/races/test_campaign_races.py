"""Two requests for a daily try or a campaign's fight at once, with the lock and without it."""

from functools import partial

import pytest

from accounts.models import User
from bouts.models import Bout
from campaign.daily.tries import start_try
from campaign.models import Day
from campaign.services.climbing import next_fight, start_campaign


class TestTwoTriesByOnePlayer:
    @pytest.fixture
    def attempt(self, player, rival):
        start_try(rival)
        return partial(start_try, player)

    def test_the_second_is_refused(self, race, attempt, player):
        assert race(attempt, attempt) == ("done", "already_tried")
        assert player.seats.count() == 1

    def test_without_the_lock_only_the_constraint_stops_the_second(self, race, attempt, player, unlock):
        unlock(User)
        assert race(attempt, attempt) == ("done", "UniqueViolation")
        assert player.seats.count() == 1


def test_the_first_two_players_of_a_day_get_one_seed(race, player, rival):
    assert race(partial(start_try, player), partial(start_try, rival)) == ("done", "done")
    assert list(Bout.objects.values_list("seed", flat=True)) == [Day.objects.get().seed] * 2


class TestTwoRequestsForTheNextFight:
    @pytest.fixture
    def fight(self, player):
        start_campaign(player, "house-boxing")
        return partial(next_fight, player)

    def test_there_is_one_bout(self, race, fight):
        assert race(fight, fight) == ("done", "done")
        assert Bout.objects.count() == 1

    def test_without_the_lock_there_are_two(self, race, fight, unlock):
        unlock(User)
        assert race(fight, fight) == ("done", "done")
        assert Bout.objects.count() == 2
