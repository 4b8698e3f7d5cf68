"""Two requests that change the queue at once, with its lock and without it."""

from datetime import timedelta
from functools import partial

import pytest
from django.utils import timezone

from bouts.games.hosted import ADAPTERS
from bouts.matchmaking import queue
from bouts.models import Bout, QueueLock, QueuePlace, Seat


def joining(user):
    return partial(queue.join, user, ADAPTERS["fightcard"], {}, by_page=False)


@pytest.fixture(autouse=True)
def _queue_has_been_used(transactional_db):
    """Otherwise the making of the lock's row would itself hold the second request back."""
    QueueLock.objects.create(pk=1)


class TestTwoJoinAtTheSameInstant:
    def test_they_get_one_bout(self, race, player, rival):
        assert race(joining(player), joining(rival)) == ("done", "done")
        assert list(QueuePlace.objects.values_list("bout", flat=True)) == [Bout.objects.get().pk] * 2

    def test_without_the_lock_they_miss_each_other(self, race, player, rival, unlock):
        unlock(QueueLock)
        assert race(joining(player), joining(rival)) == ("done", "done")
        assert not Bout.objects.exists()


class TestTwoPagesAskAtTheSameInstant:
    @pytest.fixture
    def pages(self, player, rival):
        """Each has been heard from since both joined, so that either request could make the match."""
        for user in (player, rival):
            queue.join(user, ADAPTERS["fightcard"], {}, by_page=True)
        QueuePlace.objects.update(seen_at=timezone.now() + timedelta(minutes=1))
        return partial(queue.check_in, player), partial(queue.check_in, rival)

    def test_they_get_one_bout(self, race, pages):
        assert race(*pages) == ("done", "done")
        assert list(QueuePlace.objects.values_list("bout", flat=True)) == [Bout.objects.get().pk] * 2

    def test_without_the_lock_they_get_two(self, race, pages, unlock):
        unlock(QueueLock)
        assert race(*pages) == ("done", "done")
        assert Bout.objects.count() == 2


class TestTwoJoinWhileOneWaits:
    @pytest.fixture
    def newcomers(self, player, rival, make_user):
        joining(player)()
        return joining(rival), joining(make_user("late"))

    def test_the_one_who_waits_gets_one_bout(self, race, newcomers, player):
        assert race(*newcomers) == ("done", "done")
        assert Seat.objects.filter(user=player).count() == 1

    def test_without_the_lock_they_get_two(self, race, newcomers, player, unlock):
        unlock(QueueLock)
        assert race(*newcomers) == ("done", "done")
        assert Seat.objects.filter(user=player).count() == 2


class TestLeavingAsAnotherJoins:
    @pytest.fixture
    def requests(self, player, rival):
        joining(player)()
        self.left = []
        return joining(rival), lambda: self.left.append(queue.leave(player))

    def test_the_one_who_leaves_too_late_is_told_of_the_bout(self, race, requests):
        assert race(*requests) == ("done", "done")
        assert self.left[0].bout == Bout.objects.get()

    def test_without_the_lock_they_are_in_a_bout_and_do_not_know(self, race, requests, unlock):
        unlock(QueueLock)
        assert race(*requests) == ("done", "done")
        assert (self.left, Bout.objects.count()) == ([None], 1)
