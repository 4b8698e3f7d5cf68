import pytest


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
