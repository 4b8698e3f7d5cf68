"""An import tells namesakes apart, and finds each fighter's profile. All are fictional."""

import pytest

from registry.models import Profile, ProfileChange, RecordEntry
from registry.services.claims import register
from registry.services.profiles import create_profile, update_profile
from registry.services.verifying import verify
from tests.registry.imports.helpers import BOXING, THREE, VOUCHED, career, counts, record, table, with_ids
from tests.support.registry import consenting_person

pytestmark = pytest.mark.usefixtures("reviewer")


def test_namesakes_are_told_apart_by_id_and_a_bare_name_asks_which(run):
    run(with_ids("2019,Ada,a1,Ivo,i1,W", "2020,Ada,a2,Ivo,i1,L"), *VOUCHED)
    first, second = Profile.objects.filter(name="Ada").order_by("pk")

    for content, whose in [(table("2021,ada,Ivo,W"), ()), (career("2021,Ivo,W"), ("--fighter", "Ada"))]:
        report = run(content, *VOUCHED, *whose)
        assert "2 people on record are named" in report["errors"][0]["reason"]
        assert list(report["questions"][0]["choices"]) == [str(first.pk), str(second.pk), "new"]
    run(table("2021,Ada,Ivo,W"), *VOUCHED, "--answer", f"person:ada={second.pk}")
    run(career("2022,Noël,D"), *VOUCHED, "--fighter", str(first.pk))
    assert [Profile.objects.get(pk=ada.pk).record for ada in (first, second)] == ["1–0–1", "1–1–0"]


@pytest.mark.parametrize("how", ["registration", "ring name"])
def test_nobody_collects_a_strangers_bouts_by_giving_themselves_the_name(run, reviewer, player, how):
    if how == "registration":
        impostor = register(player, "Ada Reyes").profile
    else:
        impostor = consenting_person(reviewer, "Kit Marsh", player)
        update_profile(player, impostor, ring_names=["Ada Reyes"])
        verify(reviewer, list(ProfileChange.objects.waiting()))
    results = table("2021,Ada Reyes,Ivo,W")

    (question,) = run(results, *VOUCHED)["questions"]

    assert list(question["choices"]) == [str(impostor.pk), "new"]
    assert run(career("2021,Ivo,W"), *VOUCHED, "--fighter", "Ada Reyes")["questions"] == [question]
    assert not RecordEntry.objects.exists()
    run(results, *VOUCHED, "--answer", f"{question['key']}=new")
    assert RecordEntry.objects.get().fighter != impostor


def test_a_row_without_an_id_cannot_choose_between_the_files_namesakes(run):
    report = run(with_ids("2019,Ada,a1,Ivo,i1,W", "2020,Ada,a2,Ivo,i1,L", "2021,Ada,,Ivo,i1,W"), *BOXING)
    assert {error["line"] for error in report["errors"]} == {4}


def test_an_id_joins_a_profile_only_with_more_than_the_name(run):
    run(career("2019-01-05,Ivo,W"), "--fighter", "Ada", *VOUCHED)
    run(career("2018-01-05,Zed,W"), "--fighter", "Noël", *VOUCHED)
    report = run(with_ids("2019-01-05,Ada,1,Ivo,2,W", "2020-01-05,Noël,3,Ivo,2,W"), *VOUCHED)
    assert Profile.objects.get(name="Ada").refs.get().ref == "1"
    assert Profile.objects.filter(name="Noël").count() == 2
    assert "kept apart" in report["warnings"][0]["reason"]


def test_another_file_may_use_an_id_for_somebody_else_or_for_a_changed_name(run):
    run(with_ids("2019,Ada Reyes,1,Ivo Brandt,2,W"), *BOXING)
    run(with_ids("2020,Noël Ferrão,1,Zed Okafor,2,W"), *BOXING)
    assert Profile.objects.count() == 4
    married = with_ids("2019,Ada Reyes-Lund,1,Ivo Brandt,2,W")
    assert "similar name" in run(married, *BOXING)["errors"][0]["reason"]
    ada = Profile.objects.get(name="Ada Reyes")
    assert counts(run(married, *BOXING, "--answer", f"person:1={ada.pk}")) == (0, 1)
    assert RecordEntry.objects.count() == 2


def test_in_a_career_opponents_stay_text(run, reviewer):
    create_profile(reviewer, "Ivo")
    run(career("2019,Ivo,W", "2020,Noël,W"), "--fighter", "Ada", *VOUCHED)
    assert (Profile.objects.count(), record("Ivo")) == (2, (0, 0, 0, 0))
    assert not RecordEntry.objects.exclude(opponent=None).exists()


def test_one_fighters_career_can_be_taken_from_a_results_table(run):
    report = run(THREE, "--fighter", "ivo", *VOUCHED)
    assert (counts(report), record("ivo"), len(report["skipped"])) == ((2, 0), (1, 1, 0, 0), 1)
