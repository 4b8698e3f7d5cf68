"""Placeholder ids and other spellings give no bout to the wrong person. All are fictional."""

import pytest

from registry.models import Profile
from tests.registry.imports.planning.helpers import (
    ONA,
    TYPED,
    VOUCHED,
    answer,
    records,
    said,
    stopped_by,
    table,
)

pytestmark = pytest.mark.usefixtures("reviewer")


def with_ids(*rows):
    return "\n".join(["Date,Fighter,Fighter ID,Opponent,Opponent ID,Result", *rows, ""])


@pytest.mark.parametrize("ref", ["-1", "0", "99999", "x"])
def test_an_id_shared_by_plainly_different_names_is_no_id(run, ref):
    rows = with_ids(
        f"2017,Ona Pell,1,Teo Varga,{ref},W",
        f"2018,Ona Pell,1,Rui Tavares,{ref},W",
        f"2019,Kit Sayle,{ref},Ona Pell,1,W",
    )
    assert "told apart by name" in said(run(rows, *VOUCHED))
    assert records() == {
        "Ona Pell": "2–1–0",
        "Teo Varga": "0–1–0",
        "Rui Tavares": "0–1–0",
        "Kit Sayle": "1–0–0",
    }
    assert run(rows, *VOUCHED)["added"] == 0


@pytest.mark.parametrize(
    ("name", "answers"), [("Theo Warga", []), ("The Kiln", [answer("id:2", "one_person")])]
)
def test_an_id_still_joins_two_spellings_or_two_names_that_the_importer_vouches_for(run, name, answers):
    run(with_ids("2017,Ona Pell,1,Teo Varga,2,W", f"2018,Ona Pell,1,{name},2,W"), *VOUCHED, *answers)
    assert records() == {"Ona Pell": "2–0–0", "Teo Varga": "0–2–0"}


@pytest.mark.parametrize("arguments", [VOUCHED, ONA])
def test_names_that_differ_only_by_an_accent_are_said_to_be_one_name_on_both_sides(run, arguments):
    report = run("Date,Red,Blue,Winner\n2017-04-08,Óna Pell,Ona Pell,Óna Pell\n", *arguments)
    assert "one name on both sides" in report["errors"][0]["reason"]


@pytest.mark.parametrize(("ona", "max"), [("Ona Pell", "The Anvil"), ("Oona Pel", "Максим Жуков")])
def test_a_table_that_respells_people_who_are_on_record_asks_who_they_are(run, ona, max):
    run(table("2018-06-02,Ona Pell,Maxim Zhukov,L,UD,Lantern 9"), *VOUCHED)
    rows = table(f"2018-06-02,{ona},{max},L,UD,Lantern 9", f"2019-06-02,{ona},{max},W,KO,")
    questions = run(rows, *VOUCHED)["questions"]
    assert questions
    assert all(question["required"] for question in questions)
    run(rows, *VOUCHED, *(answer(q["key"], next(iter(q["choices"]))) for q in questions))
    assert records() == {"Ona Pell": "1–1–0", "Maxim Zhukov": "1–1–0"}


def test_a_career_under_another_spelling_of_its_fighter_asks_who_it_is(run):
    run(TYPED, *ONA)
    assert stopped_by(run(TYPED, *VOUCHED, "--fighter", "Oona Pel")) == ["person:oona pel"]


def test_a_similar_name_with_no_bout_in_common_is_kept_apart_with_a_warning(run):
    run(table("2018-06-02,Ona Pell,Maxim Zhukov,L,UD,"), *VOUCHED)
    report = run(table("2019-06-02,Kit Sayle,Maksim Zhukov,L,UD,"), *VOUCHED)
    assert "kept apart" in said(report)
    assert [question["key"] for question in report["questions"]] == ["person:maksim zhukov"]
    assert len(records()) == 4


def test_running_a_command_again_with_its_answer_of_someone_new_asks_and_does_not_double(run):
    run(table("2018-06-02,Ona Pell,Maxim Zhukov,L,UD,"), *VOUCHED)
    again = table("2019-06-02,Ona Pell,Maksim Zhukov,W,KO,"), *VOUCHED, answer("person:maksim zhukov", "new")
    run(*again)
    assert stopped_by(run(*again)) == ["same_bout:2"]
    run(*again, answer("same_bouts", "same"))
    assert (records()["Ona Pell"], Profile.objects.count()) == ("1–1–0", 3)


def test_a_row_with_a_blank_name_is_not_said_to_be_somebody_elses(run):
    report = run(table("2017-04-08,Ona Pell,Teo Varga,W,KO,", "2017-09-16,,Rui Tavares,L,UD,"), *ONA)
    [skipped] = report["skipped"]
    assert skipped["reason"] == "This row leaves a name blank, and does not name Ona Pell."
