"""The awkward files in ../shared/data give the right people and bouts."""

import pytest

from registry.models import Profile
from tests.registry.imports.planning.helpers import ONA, VOUCHED, answer, records, stopped_by

pytestmark = pytest.mark.usefixtures("reviewer")


@pytest.mark.parametrize(
    ("name", "people", "bouts", "wins"),
    [
        ("same_bout_from_both_sides", 3, 2, 2),
        ("both_sides_lose", 2, 1, 0),
        ("double_disqualification", 2, 1, 0),
        ("placeholder_id", 6, 4, 4),
    ],
)
def test_the_shared_tables_give_their_people_and_bouts_with_a_remark(
    run, shared_data, name, people, bouts, wins
):
    report = run((shared_data / "imports" / f"{name}.csv").read_bytes(), *VOUCHED)
    assert (Profile.objects.count(), report["added"]) == (people, bouts)
    assert sum(Profile.objects.values_list("wins", flat=True)) == wins
    assert report["warnings"]


def test_the_shared_career_pasted_and_then_typed_asks_and_stays_three_bouts(run, shared_data):
    run((shared_data / "imports" / "career_pasted_with_flags.tsv").read_bytes(), *ONA)
    typed = (shared_data / "imports" / "career_typed.csv").read_bytes()
    assert stopped_by(run(typed, *ONA))
    run(typed, *ONA, answer("same_bouts", "same"))
    assert records() == {"Ona Pell": "2–1–0"}


def test_the_shared_table_with_one_name_in_two_spellings_says_so_and_can_do_without_the_row(run, shared_data):
    data = (shared_data / "imports" / "names_differ_only_by_accent.csv").read_bytes()
    (error,) = run(data, *VOUCHED)["errors"]
    assert (error["line"], "one name on both sides" in error["reason"]) == (3, True)
    assert run(data, *VOUCHED, answer("unreadable_rows", "skip"))["added"] == 2
