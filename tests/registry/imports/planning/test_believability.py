"""An import asks before it makes a record that no person could have. All are fictional."""

import pytest

from tests.registry.imports.planning.helpers import BOXING, VOUCHED, answer, career, said, stopped_by, table

pytestmark = pytest.mark.usefixtures("reviewer")


def test_one_person_at_two_events_in_a_night_asks_also_when_one_is_on_record(run):
    first, second = (
        "2017-04-08,Ona Pell,Teo Varga,W,KO,Lantern 7",
        "2017-04-08,Ona Pell,Kit Sayle,L,UD,Quay 2",
    )
    assert stopped_by(run(table(first, second), *VOUCHED)) == ["two_events"]
    run(table(first), *VOUCHED)
    assert "Ona Pell would have fought at two events" in said(run(table(second), *VOUCHED))
    assert run(table(second), *VOUCHED, answer("two_events", "yes"))["added"] == 1
    assert run(table(first, second), *VOUCHED)["questions"] == []


def busy_year(numbers):
    return career(*(f"2017,Rival {number},W,," for number in numbers))


@pytest.mark.parametrize(
    ("arguments", "believable"),
    [(BOXING, 75), (("--discipline=muay_thai",), 100), ((*BOXING, "--class=amateur"), 200)],
)
def test_an_impossible_number_of_bouts_in_a_year_asks_counting_those_on_record(run, arguments, believable):
    arguments = (*arguments, "--fighter=Ona Pell")
    assert run(busy_year(range(believable)), *arguments)["added"] == believable
    assert stopped_by(run(busy_year([believable]), *arguments)) == ["busy_year"]
    assert run(busy_year([believable]), *arguments, answer("busy_year", "yes"))["added"] == 1
