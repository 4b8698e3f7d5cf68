"""The flags that tell a reviewer what to look at twice. Everyone here is fictional."""

from datetime import date

from registry.models import Title
from registry.review.flags import flags_of, profile_flags
from registry.services.profiles import create_profile
from registry.services.submitting import submit
from tests.registry.samples import block
from tests.support.registry import bout, carded_fighter, verified_title


def test_flags_point_at_duplicates_impossible_dates_and_sums_that_are_off(reviewer, player):
    mara = carded_fighter(reviewer, birth_date=date(1990, 5, 1), stated_wins=14, stated_losses=1)
    verified_title(reviewer, mara, "regional")
    expected = {
        submit(reviewer, mara, bout(0)): ["likely_duplicate"],
        submit(reviewer, mara, bout(1, "loss")): ["conflict"],
        submit(reviewer, mara, bout(2, opponent_name="")): ["likely_duplicate"],
        submit(reviewer, mara, bout(3)): [],
        submit(reviewer, mara, bout(4, year=2150)): ["impossible_date", "impossible_date"],
        submit(reviewer, mara, bout(5, year=1994)): ["impossible_date"],
        submit(reviewer, mara, bout(6, year=1995)): [],
        submit(reviewer, mara, block()): ["likely_duplicate"],
        submit(reviewer, mara, Title(name="harbour belt", discipline="boxing", year=2015)): [
            "likely_duplicate"
        ],
    }
    found = flags_of(list(expected))
    assert {item: [flag.code for flag in flags] for item, flags in found.items()} == expected
    assert [flag.text for flag in profile_flags(mara)] == [
        "The stated record is 14–1–0, but the bouts come to 13–1–0."
    ]


def test_a_name_misspelt_or_in_another_order_is_flagged_as_a_possible_duplicate(reviewer):
    names = ["Mara Quillon", "Quillon Mara", "Mara Quilon", "Mara Ashdown", "Tobias Quillon"]
    mara, reordered, misspelt, *_ = (
        create_profile(reviewer, name, birth_date=date(1990, 5, 6)) for name in names
    )

    assert [flag.profile for flag in profile_flags(mara)] == [reordered, misspelt]
