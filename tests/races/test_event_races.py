"""Two requests that change an event at once, with the lock and without it."""

from functools import partial

import pytest

from tests.support.events import Desk
from tests.support.leagues import Shop
from tournaments.leagues import roster
from tournaments.models import League, Tournament
from tournaments.services import entries, results


@pytest.fixture
def organiser(make_user):
    return make_user("organiser")


def win(desk, winner, loser):
    match = desk.match(winner, loser)["id"]
    return partial(results.enter, desk.organiser, desk.id, match, winner=desk.entry(winner).pk)


class TestTwoResults:
    @pytest.fixture
    def desk(self, organiser):
        return Desk(organiser, 4, format="single_elimination")

    def test_for_one_match_the_first_stands(self, race, desk):
        assert race(win(desk, "P1", "P4"), win(desk, "P4", "P1")) == ("done", "decided")
        assert desk.match("P1", "P4")["winner"] == desk.entry("P1").pk

    def test_without_the_lock_the_second_replaces_it(self, race, desk, unlock):
        unlock(Tournament)
        assert race(win(desk, "P1", "P4"), win(desk, "P4", "P1")) == ("done", "done")
        assert desk.match("P1", "P4")["winner"] == desk.entry("P4").pk

    def test_for_both_semi_finals_they_make_the_final(self, race, desk):
        assert race(win(desk, "P1", "P4"), win(desk, "P2", "P3")) == ("done", "done")
        assert desk.ready() == [("P1", "P2")]
        desk.assert_consistent()

    def test_without_the_lock_the_final_lacks_a_side(self, race, desk, unlock):
        unlock(Tournament)
        assert race(win(desk, "P1", "P4"), win(desk, "P2", "P3")) == ("done", "done")
        assert desk.ready() == []


class TestTwoMembersMergedIntoEachOther:
    @pytest.fixture
    def merges(self, organiser):
        league = Shop(organiser, "Jon", "Bo")
        league.next_night(typed="John")
        ids = [league.member(name)["id"] for name in ("Jon", "John")]
        return [partial(roster.merge, organiser, league.id, *order) for order in (ids, ids[::-1])]

    def test_the_second_is_refused(self, race, merges):
        assert race(*merges) == ("done", "merged")

    def test_without_the_locks_each_ends_inside_the_other(self, race, merges, unlock):
        unlock(Tournament)
        unlock(League)
        assert race(*merges) == ("done", "done")


class TestTheLastPlace:
    @pytest.fixture
    def desk(self, organiser):
        return Desk(organiser, 1, cap=2, start=False)

    def test_the_second_to_ask_joins_the_waiting_list(self, race, desk, player, rival):
        assert race(*(partial(entries.join, user, desk.id, {}) for user in (player, rival))) == (
            "done",
            "done",
        )
        assert [desk.entry(name).status for name in ("player", "rival")] == ["entered", "waiting"]

    def test_without_the_lock_both_get_in(self, race, desk, player, rival, unlock, monkeypatch):
        unlock(Tournament)
        # Raising the event's version, just before the places are counted, would lock its row as well.
        monkeypatch.setattr(Tournament, "save_change", lambda event: None)
        race(*(partial(entries.join, user, desk.id, {}) for user in (player, rival)))
        assert [desk.entry(name).status for name in ("player", "rival")] == ["entered", "entered"]
