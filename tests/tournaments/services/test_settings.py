"""Choosing and changing an event's settings."""

import pytest


@pytest.mark.parametrize(
    ("settings", "field"),
    [
        ({"table_size": 4, "format": "swiss"}, "table_size"),
        ({"cut": 4}, "cut"),
        ({"groups": 2, "format": "swiss"}, "groups"),
        ({"best_of": 2}, "best_of"),
    ],
)
def test_settings_that_do_not_fit_name_their_field(api, player, settings, field):
    assert list(api(player).post("/api/v1/tournaments/", {"name": "X", **settings}).json()["fields"]) == [
        field
    ]


def test_new_terms_return_the_line_ups_and_the_start_fixes_the_format(desk, player):
    event = desk(1, start=False, rules="mma")
    event.do("join", player, deck="judo")
    event.client.patch(event.path, {"name": "Renamed"})
    assert event.entry("player").lineup

    assert event.client.patch(event.path, {"purse": 50}).json()["terms"]["rules"] == "mma"
    assert event.entry("player").lineup is None
    event.do("start")
    assert event.client.patch(event.path, {"format": "swiss"}).status_code == 409
    assert event.client.patch(event.path, {"purse": 60}).status_code == 409
