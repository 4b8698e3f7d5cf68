"""Two requests or tasks that change a bout at once, with the lock and without it."""

from functools import partial

import pytest

from bouts import tasks
from bouts.live import advancing
from bouts.models import Bout, Rating
from bouts.services import lobby, play
from bouts.services.access import locked_bout
from bouts.services.table_requests import read_table_request
from tests.support.bouts import beat, play_first_round, prompt_of, start_bout
from tests.support.news import told


def default_choice(bout, user):
    prompt = prompt_of(bout, user)
    return partial(play.choose, user, bout.pk, prompt["id"], prompt["default"])


class TestTwoChoices:
    @pytest.fixture
    def choices(self, player, rival):
        self.bout = start_bout(player, rival)
        return default_choice(self.bout, player), default_choice(self.bout, rival)

    def test_both_are_stored(self, race, choices):
        assert race(*choices) == ("done", "done")
        assert list(self.bout.actions.values_list("number", "seat")) == [(1, 0), (2, 1)]

    def test_without_the_lock_one_fails(self, race, choices, unlock):
        unlock(Bout)
        assert race(*choices) == ("done", "UniqueViolation")


class TestOneTaskTwice:
    @pytest.fixture
    def task(self, player, rival):
        self.bout = play_first_round(start_bout(player, rival))
        play.concede(rival, self.bout.pk)
        return partial(advancing.advance, self.bout.pk)

    def test_the_bout_ends_once(self, race, task, player):
        assert race(task, task) == ("done", "done")
        assert player.ratings.get().bouts == 1
        assert len(told(player, "player wins")) == 1

    def test_without_the_lock_both_try_to_end_it(self, race, task, unlock):
        unlock(Bout)
        assert race(task, task) == ("done", "UniqueViolation")


class TestTheLastSeat:
    @pytest.fixture
    def takers(self, player, rival, make_user):
        self.bout = lobby.open_table(player, read_table_request({}))
        return [partial(lobby.take_seat, user, self.bout.pk, {}) for user in (rival, make_user("late"))]

    def test_it_goes_to_the_first(self, race, takers, rival):
        assert race(*takers) == ("done", "not_waiting")
        assert self.bout.seats.last().user == rival

    def test_without_the_lock_both_sit_down_and_try_to_begin(self, race, takers, unlock):
        unlock(Bout)
        assert race(*takers) == ("done", "UniqueViolation")


class TestTwoBoutsOfOnePlayerEnding:
    @pytest.fixture
    def endings(self, player, make_user):
        beat(player, make_user("earlier"))
        endings = []
        for loser in map(make_user, ("first", "second")):
            bout = play_first_round(start_bout(player, loser))
            play.concede(loser, bout.pk)
            endings.append(partial(advancing.advance, bout.pk))
        return endings

    def test_both_count_for_the_rating(self, race, endings, player):
        assert race(*endings) == ("done", "done")
        rating, changes = player.ratings.get(), player.seats.values_list("rating_change", flat=True)
        assert (rating.bouts, rating.rating) == (3, pytest.approx(1500 + sum(changes)))

    def test_without_the_lock_one_is_lost(self, race, endings, player, unlock):
        unlock(Rating)
        assert race(*endings) == ("done", "done")
        assert player.ratings.get().bouts == 2


class TestARematch:
    @pytest.fixture
    def last(self, player, rival):
        return beat(player, rival)

    @pytest.fixture
    def acceptances(self, last, player, rival):
        """Accept from the new bout's page and from the old one's, which lock them in opposite orders."""
        offered = lobby.rematch(player, last.pk)
        return partial(lobby.take_seat, rival, offered.pk, {}), partial(lobby.rematch, rival, last.pk)

    def test_two_offers_make_one_bout(self, race, last, player, rival):
        assert race(*(partial(lobby.rematch, user, last.pk) for user in (player, rival))) == ("done", "done")
        assert [bout.status for bout in last.rematches.all()] == ["live"]

    def test_without_the_lock_they_make_two(self, race, last, player, rival, unlock):
        unlock(Bout)
        race(*(partial(lobby.rematch, user, last.pk) for user in (player, rival)))
        assert [bout.status for bout in last.rematches.all()] == ["waiting", "waiting"]

    def test_accepting_it_in_two_places_does_not_deadlock(self, race, last, acceptances):
        assert race(*acceptances) == ("done", "done")
        assert last.rematches.get().status == "live"

    def test_with_a_lock_on_the_key_too_it_does(self, race, acceptances, monkeypatch):
        monkeypatch.setattr("bouts.services.access.row_lock", lambda: "FOR UPDATE")
        assert sorted(race(*acceptances)) == ["DeadlockDetected", "done"]


def test_the_sweep_sends_no_more_workers_to_wait_behind_a_stuck_bout(race, player, rival, monkeypatch):
    stuck, other = (start_bout(player, rival) for _ in range(2))
    for bout in (stuck, other):
        play.concede(player, bout.pk)
    nudged = []
    monkeypatch.setattr(tasks, "queue_after_commit", lambda task, bout_id: nudged.append(bout_id))

    assert race(partial(locked_bout, stuck.pk), tasks.sweep) == ("done", "done")
    assert nudged == [other.pk]
