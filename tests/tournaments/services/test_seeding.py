"""Seeding the field, and the provisional draw that the seeds give."""

import pytest

from bouts.models import Rating
from tests.tournaments.helpers import statuses


def test_seeding_by_rating_at_random_and_by_hand(desk, player, rival):
    Rating.objects.create(user=player, game="trading", rating=1400)
    Rating.objects.create(user=rival, game="trading", rating=1700)
    event = desk(6, accounts=[player, rival], seeding="rating", start=False)
    by_rating = ["rival", "P1", "P2", "P3", "P4", "P5", "P6", "player"]
    assert list(statuses(event)) == by_rating

    event.client.patch(event.path, {"seeding": "random"})
    drawn = list(statuses(event))
    assert drawn != by_rating
    event.do(event.about(drawn[-1], "seed"), seed=2)
    event.do("start")
    assert list(statuses(event)) == [drawn[0], drawn[-1], *drawn[1:-1]]


@pytest.mark.parametrize("format", ["single_elimination", "double_elimination"])
def test_the_provisional_draw_is_the_one_that_the_start_then_makes(desk, format):
    event = desk(5, format=format, start=False)
    foreseen = event.read("provisional-draw")
    opening = event.read("provisional-draw", round=1, bracket=foreseen[0]["bracket"])

    event.do("start")

    assert [[side["name"] for side in each["sides"]] for each in opening] == [
        ["P1", "Bye"],
        ["P4", "P5"],
        ["P2", "Bye"],
        ["P3", "Bye"],
    ]
    assert foreseen == [{name: each[name] for name in foreseen[0]} for each in event.read("matches")]
    assert event.read("provisional-draw") == []
