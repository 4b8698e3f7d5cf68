"""Which notes propose a title. All are fictional."""

import pytest

from registry.imports.reading.titles import titles_won


@pytest.mark.parametrize(
    "notes",
    [
        "Lost the Harbour Lightweight Championship",
        "For the vacant Harbour title",
        "Harbour Grand Prix tournament final",
        "Won the Harbour Championship tournament semi-final",
        "Won Harbour title eliminator",
        "Won a shot at the Harbour title",
        "Won the fight but lost the Harbour title on the scales",
        "Wins non-title bout",
        "Defended Harbour Championship. Unified Harbour Interim Championship",
        "Brandt won the Harbour title",
        "Harbour Heavyweight Title Bout",
    ],
)
def test_a_title_lost_defended_or_fought_for_is_not_won(notes):
    assert titles_won(notes) == []


@pytest.mark.parametrize(
    ("notes", "titles"),
    [
        ("Won the vacant Harbour title.", ["Harbour title"]),
        ("Wins Harbour (143 lbs.) Championship; Fight of the Night", ["Harbour (143 lbs.) Championship"]),
        ("Retained the Delta title and won the U.S. Harbour belt", ["U.S. Harbour belt"]),
        ("Won Delta title. Won Harbour title", ["Delta title", "Harbour title"]),
    ],
)
def test_a_title_won_is_named(notes, titles):
    assert titles_won(notes) == titles
