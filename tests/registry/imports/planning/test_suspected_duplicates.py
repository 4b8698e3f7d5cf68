"""A row that may be a bout on record is asked about. All are fictional."""

import pytest

from registry.matching.duplicates import likely_doubles
from registry.models import RecordEntry
from registry.review.flags import flags_of
from registry.services.rejecting import revoke
from tests.registry.imports.planning.helpers import (
    BOXING,
    ONA,
    TYPED,
    VOUCHED,
    answer,
    career,
    records,
    said,
    stopped_by,
)

pytestmark = pytest.mark.usefixtures("reviewer")


@pytest.mark.parametrize(
    "row",
    [
        "2017-12-31,Thailand Niran Phetmai,W,,",
        "2017-12-31,Niran Petmai (Lantern Gym),W,,",
        "2017-12-31,นิรันดร์ เพชรใหม่,W,,",
        "2018-01-01,Niran Phetmai,W,,",
        "2017-12-31,The Heron,W,KO,",
        "2017-12-31,The Heron,W,,Lantern 7",
        "2017,Niran Petmai,W,,",
    ],
)
def test_a_bout_on_record_under_another_spelling_or_day_asks(run, row):
    run(TYPED, *ONA)
    entry = RecordEntry.objects.get(year=2017)
    assert stopped_by(run(career(row), *ONA)) == ["same_bout:2"]
    for given in (answer("same_bout:2", entry.pk), answer("same_bouts", "same")):
        report = run(career(row), *ONA, given)
        assert (report["added"], report["duplicates"], records()) == (0, 1, {"Ona Pell": "1–1–0"})


@pytest.mark.parametrize(
    ("arguments", "flags"), [(ONA, []), ((*BOXING, "--fighter=Ona Pell"), ["likely_duplicate"])]
)
def test_a_tournaments_second_bout_counts_and_only_a_reviewers_word_spares_it_a_flag(run, arguments, flags):
    run(TYPED, *ONA)
    final = career("2017-12-31,Kit Sayle,W,KO,Lantern 7")
    assert run(final, *arguments, answer("same_bout:2", "new"))["added"] == 1
    entry = RecordEntry.objects.get(opponent_name="Kit Sayle")
    assert [flag.code for flag in flags_of([entry])[entry]] == flags
    again = run(final, *arguments)
    assert (again["added"], again["questions"]) == (0, [])


def test_two_rows_cannot_both_be_one_bout_on_record(run):
    run(TYPED, *ONA)
    pk = RecordEntry.objects.get(year=2017).pk
    rows = career("2017-12-31,The Heron,W,KO,", "2017-12-31,Kit Sayle,W,KO,")
    assert "cannot both be" in said(run(rows, *ONA, answer("same_bout:2", pk), answer("same_bout:3", pk)))
    assert run(rows, *ONA, answer("same_bouts", "same"))["added"] == 1


def test_a_bare_year_with_other_details_is_not_taken_for_the_bout_on_record(run):
    run(TYPED, *ONA)
    for row in ("2017,Niran Phetmai,W,UD,Quay 2", "2017,Niran Phetmai,L,,"):
        assert stopped_by(run(career(row), *ONA)) == ["same_bout:2"]


def test_respelling_a_name_does_not_bring_back_a_revoked_bout(run, reviewer):
    run(TYPED, *ONA)
    revoke(reviewer, [RecordEntry.objects.get(year=2017)], "Invented")
    assert stopped_by(run(career("2017-12-31,Niran Petmai,W,KO,"), *ONA)) == ["same_bout:2"]


def test_an_entry_that_gave_way_to_the_opponents_does_not_swallow_a_rematch_that_night(run):
    run(career("2017-04-08,Teo Varga,W,KO,"), *ONA)
    teo = (*VOUCHED, "--fighter", "Teo Varga")
    run(career("2017-04-08,Ona Pell,L,KO,"), *teo)
    run(career("2017-04-08,Ona Pell,L,KO,", "2017-04-08,Ona Pell,L,UD,"), *teo)
    assert records()["Teo Varga"] == "0–2–0"


def test_a_bout_with_its_day_and_month_swapped_is_asked_about_and_listed_as_a_likely_double(run):
    run(career("2017-04-08,Teo Varga,W,KO,Lantern 7"), *ONA)
    swapped = career("2017-08-04,Teo Varga,W,KO,Lantern 7")
    assert stopped_by(run(swapped, *ONA)) == ["same_bout:2"]
    rematch = career("2017-08-04,Teo Varga,W,KO,Lantern 9")
    assert stopped_by(run(rematch, *ONA, "--dry-run")) == []
    run(swapped, *BOXING, "--fighter", "Ona Pell", answer("same_bout:2", "new"))
    assert likely_doubles() == [tuple(RecordEntry.objects.order_by("pk").values_list("pk", flat=True))]
