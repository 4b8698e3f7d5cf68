"""In the last round of a Swiss of 4,096, a result and the public pages read little of the event."""

import pytest
from django.db.backends.utils import CursorWrapper

from benchmarks.content.last_round import add_swiss
from tests.support.memory_cap import memory_cap
from tournaments.consistency import problems
from tournaments.models import Tournament

pytestmark = pytest.mark.slow
ENTRANTS, ROUNDS = 4096, 12


@pytest.fixture
def rows_read(monkeypatch):
    """A list that gains each row that a query returns."""
    rows = []

    def fetchmany(wrapper, size):
        rows.extend(found := wrapper.cursor.fetchmany(size))
        return found

    monkeypatch.setattr(CursorWrapper, "fetchmany", fetchmany, raising=False)
    return rows


@memory_cap(300)
def test_a_result_and_the_pages_of_the_room_do_not_read_the_earlier_rounds(
    player, api, client, rows_read, django_assert_max_num_queries
):
    swiss, organiser = add_swiss(player.username, ENTRANTS, ROUNDS), api(player)
    event = Tournament.objects.get(pk=swiss["event"])

    def enter(match, sides):
        path = f"/api/v1/tournaments/{event.pk}/matches/{match}/result/"
        assert organiser.post(path, {"winner": sides[1]}).status_code == 200

    enter(*swiss["matches"][0])  # This one derives everything, as the first does after an upgrade.
    assert len(rows_read) > ENTRANTS * ROUNDS / 2
    rows_read.clear()
    match, sides = swiss["matches"][1000]
    with django_assert_max_num_queries(32):
        enter(match, sides)
    assert len(rows_read) < ENTRANTS + 2 * (ROUNDS + 1) ** 2

    for page, most_kilobytes in {
        "projector": 60,
        "pairings": 150,
        "slips": 250,
        f"entries/{sides[0]}": 30,
    }.items():
        rows_read.clear()
        with django_assert_max_num_queries(14):
            reply = client.get(f"/events/{event.pk}/{page}/")
        assert reply.status_code == 200
        assert len(reply.content) < most_kilobytes * 1000, page
        assert len(rows_read) < 3 * ENTRANTS, page

    event.refresh_from_db()
    assert list(problems(event)) == []
