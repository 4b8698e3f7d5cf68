"""A bout that is on record already is not added again. All are fictional."""

import pytest

from registry.models import RecordEntry
from registry.services.rejecting import revoke
from registry.services.submitting import submit
from registry.services.verifying import verify
from tests.registry.imports.helpers import BOXING, THREE, VOUCHED, career, counts, record, table
from tests.support.registry import bout, consenting_person

pytestmark = pytest.mark.usefixtures("reviewer")


def test_both_fighters_careers_make_one_bout_on_both_records(run):
    run(career("2019-01-05,Ivo,W"), "--fighter", "Ada", *VOUCHED)
    run(career("2019-01-05,Ada,L"), "--fighter", "Ivo", *VOUCHED)
    assert (RecordEntry.objects.standing().count(), record("Ada"), record("Ivo")) == (
        1,
        (1, 0, 0, 0),
        (0, 1, 0, 0),
    )
    assert counts(run(career("2019-01-05,Ada,L"), "--fighter", "Ivo", *VOUCHED)) == (0, 1)
    assert counts(run(table("2019-01-05,Ivo,Ada,L"), *VOUCHED)) == (0, 1)
    assert RecordEntry.objects.standing().count() == 1


def test_a_results_table_puts_a_bout_that_one_fighter_had_on_both_records(run):
    run(career("2019-01-05,Ivo,W"), "--fighter", "Ada", *BOXING)
    assert counts(run(table("2019-01-05,Ivo,Ada,L"), *VOUCHED)) == (0, 1)
    assert (RecordEntry.objects.standing().count(), record("Ada"), record("Ivo")) == (
        1,
        (1, 0, 0, 0),
        (0, 1, 0, 0),
    )


def test_careers_that_disagree_leave_the_second_to_a_reviewer(run):
    run(career("2019-01-05,Ivo,W"), "--fighter", "Ada", *VOUCHED)
    report = run(career("2019-01-05,Ada,W", "2020,Noël,W"), "--fighter", "Ivo", *VOUCHED)
    assert "contradicts" in report["warnings"][0]["reason"]
    assert (RecordEntry.objects.waiting().get().year, record("Ivo")) == (2019, (1, 0, 0, 0))


def test_another_result_for_a_verified_bout_waits_as_a_correction(run, reviewer):
    run(table("2019-01-05,Ada,Ivo,W"), *VOUCHED)
    for _ in range(2):
        report = run(table("2019-01-05,Ivo,Ada,NC"), *VOUCHED)
        assert (counts(report), record("Ada")) == ((0, 1), (1, 0, 0, 0))
        assert "another result" in report["warnings"][0]["reason"]
    verify(reviewer, [RecordEntry.objects.waiting().get()])
    assert counts(run(table("2019-01-05,Ada,Ivo,W"), *VOUCHED)) == (0, 1)
    assert record("Ada") == record("Ivo") == (0, 0, 0, 1)


def test_two_waiting_accounts_of_one_bout_are_never_both_verified(run):
    for arguments in (BOXING, VOUCHED):
        run(table("2019-01-05,Ada,Ivo,W"), *arguments)
        run(table("2019-01-05,Ada,Ivo,L"), *arguments)
    assert (record("Ada"), RecordEntry.objects.waiting().count()) == ((1, 0, 0, 0), 1)


def test_two_bouts_in_one_night_are_two_and_importing_again_adds_none(run):
    night = table("2019-01-05,Ada,Ivo,W,KO", "2019-01-05,Ada,Ivo,W,KO")
    assert counts(run(night, *VOUCHED)) == (2, 0)
    assert counts(run(night, *VOUCHED)) == (0, 2)
    assert counts(run(night + "2019-01-05,Ivo,Ada,L,UD\n", *VOUCHED)) == (1, 2)
    assert record("Ada") == (3, 0, 0, 0)


def test_across_sources_exact_matches_come_first(run):
    run(table("2019-01-05,Ada,Ivo,W,Submission"), *VOUCHED)
    report = run(career("5 January 2019,Ada,NC", "5 January 2019,ADA,L,Armbar"), "--fighter", "Ivo", *VOUCHED)
    assert (counts(report), report["warnings"], record("Ivo")) == ((1, 1), [], (0, 1, 0, 1))


def test_a_careers_second_bout_that_night_is_not_joined_to_the_first(run):
    run(table("2019-01-05,Ada,Ivo,W"), *VOUCHED)
    run(career("2019-01-05,Ada,L", "2019-01-05,Ada,L"), "--fighter", "Ivo", *VOUCHED)
    assert record("Ivo") == (0, 2, 0, 0)


def test_a_bare_year_matches_the_bout_that_no_whole_date_needs(run):
    run(career("2019-01-05,Ivo,W", "2019-06-05,Ivo,W"), "--fighter", "Ada", *BOXING)
    again = career("2019,Ivo,W", "January 2019,Ivo,W", "2019-09-05,Ivo,W")
    assert counts(run(again, "--fighter", "Ada", *BOXING)) == (1, 2)


def test_importing_again_does_not_bring_back_a_revoked_bout(run, reviewer):
    run(THREE, *VOUCHED)
    revoke(reviewer, list(RecordEntry.objects.filter(month=1)), "Invented")
    report = run(THREE, *VOUCHED)
    assert (counts(report), record("Ada")) == ((0, 3), (0, 1, 1, 0))
    assert "revoked" in report["warnings"][0]["reason"]


def test_vouching_does_not_verify_a_waiting_claim_that_says_more_than_the_file(run, reviewer, player):
    ada = consenting_person(reviewer, "Ada", player)
    submit(player, ada, bout(method="ko", opponent_name="Ivo"))
    report = run(career("2005-01-15,Ivo,W,UD"), "--fighter", "Ada", *VOUCHED)
    assert (counts(report), report["verified"], len(report["warnings"])) == ((0, 1), 0, 1)
