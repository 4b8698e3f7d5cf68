"""No import doubles a bout or gives it to the wrong person. Everybody here is fictional."""

import pytest

from registry.matching.duplicates import likely_doubles
from registry.models import Profile, RecordEntry
from registry.review.flags import flags_of
from registry.services.rejecting import revoke

BOXING = ("--discipline", "boxing")
VOUCHED = (*BOXING, "--verify-as", "reviewer")
ONA = (*VOUCHED, "--fighter", "Ona Pell")
pytestmark = pytest.mark.usefixtures("reviewer")


def table(*rows):
    return "\n".join(["Date,Fighter,Opponent,Result,Method,Event", *rows, ""])


def career(*rows):
    return "\n".join(["Date,Opponent,Result,Method,Event", *rows, ""])


def with_ids(*rows):
    return "\n".join(["Date,Fighter,Fighter ID,Opponent,Opponent ID,Result", *rows, ""])


def records():
    return {profile.name: profile.record for profile in Profile.objects.current()}


def said(report):
    return " ".join(remark["reason"] for kind in ("errors", "warnings", "skipped") for remark in report[kind])


def stopped_by(report):
    return [
        question["key"] for question in report["questions"] if question["required"] and not question["answer"]
    ]


def answer(key, value):
    return f"--answer={key}={value}"


BOTH_SIDES = table(
    "2017-04-08,Ona Pell,Teo Varga,W,KO,",
    "2017-09-16,Ona Pell,Rui Tavares,L,UD,",
    "2017-04-08,Teo Varga,Ona Pell,L,TKO,Lantern 7",
    "2017-09-16,Rui Tavares,Ona Pell,W,UD,",
)


@pytest.mark.parametrize("arguments", [VOUCHED, ONA])
def test_a_bout_told_from_both_sides_counts_once_and_a_warning_counts_the_rows(run, arguments):
    report = run(BOTH_SIDES, *arguments)
    assert (report["added"], records()["Ona Pell"]) == (2, "1–1–0")
    assert "2 rows tell a bout a second time" in said(report)
    assert RecordEntry.objects.get(month=4).event == "Lantern 7"
    assert run(BOTH_SIDES, *arguments)["added"] == 0


def test_mirrored_rows_pair_off_one_to_one_so_a_rematch_that_night_counts_twice(run):
    run(table(*["2017-04-08,Ona Pell,Teo Varga,W,KO,", "2017-04-08,Teo Varga,Ona Pell,L,KO,"] * 2), *VOUCHED)
    assert records() == {"Ona Pell": "2–0–0", "Teo Varga": "0–2–0"}


def test_joining_two_rows_keeps_the_title_in_the_winner_s_notes(run):
    rows = "2017-04-08,Teo Varga,Ona Pell,L,Lost the Quay title\n"
    rows += "2017-04-08,Ona Pell,Teo Varga,W,Won the Quay title\n"
    report = run(f"Date,Fighter,Opponent,Result,Notes\n{rows}", *VOUCHED)
    assert (report["added"], [title["fighter"] for title in report["titles"]]) == (1, ["Ona Pell"])


@pytest.mark.parametrize(("key", "value", "wins"), [("both_sides:3", "one", 1), ("both_sides", "two", 2)])
def test_mirrored_rows_a_day_apart_ask(run, key, value, wins):
    rows = table("2017-12-31,Ona Pell,Teo Varga,W,KO,", "2018-01-01,Teo Varga,Ona Pell,L,KO,")
    assert stopped_by(run(rows, *VOUCHED)) == ["both_sides:3"]
    run(rows, *VOUCHED, answer(key, value))
    assert records()["Ona Pell"] == f"{wins}–0–0"


def test_swapped_corners_in_one_year_are_not_joined_in_a_table_that_tells_each_bout_once(run):
    others = [f"{year},Ona Pell,Rui Tavares,W,," for year in range(2010, 2016)]
    rows = table("2017,Ona Pell,Teo Varga,W,,", "2017,Teo Varga,Ona Pell,L,,", *others)
    assert stopped_by(run(rows, *VOUCHED)) == ["both_sides:3"]


def test_mirrored_rows_that_spell_a_name_in_two_ways_ask_who_it_is(run):
    rows = table("2017-04-08,Ona Pell,Teo Varga,W,KO,", "2017-04-08,T. Varga,Ona Pell,L,KO,")
    assert stopped_by(run(rows, *VOUCHED)) == ["person:t. varga"]
    run(rows, *VOUCHED, answer("person:t. varga", "as:teo varga"))
    assert records() == {"Ona Pell": "1–0–0", "Teo Varga": "0–1–0"}


@pytest.mark.parametrize(("result", "no_contests"), [("L", 1), ("W", 0)])
def test_rows_in_which_both_lose_or_both_win_are_named_and_nobody_wins(run, result, no_contests):
    rows = table(f"2017-04-08,Ona Pell,Teo Varga,{result},KO,", f"2017-04-08,Teo Varga,Ona Pell,{result},KO,")
    report = run(rows, *VOUCHED)
    assert "Lines 2 and 3" in said(report)
    assert list(RecordEntry.objects.values_list("result", flat=True)) == ["no_contest"] * no_contests


@pytest.mark.parametrize(("value", "record"), [("first", "1–0–0"), ("second", "0–1–0"), ("two", "1–1–0")])
def test_the_importer_can_say_which_of_two_contradicting_rows_is_right(run, value, record):
    rows = table("2017-04-08,Ona Pell,Teo Varga,W,KO,", "2017-04-08,Teo Varga,Ona Pell,W,KO,")
    run(rows, *VOUCHED, answer("both_sides:3", value))
    assert records()["Ona Pell"] == record


def test_a_table_of_winners_and_losers_may_have_each_win_once_in_a_night(run):
    run("Date,Winner,Loser\n2017-04-08,Ona Pell,Teo Varga\n2017-04-08,Teo Varga,Ona Pell\n", *VOUCHED)
    assert records() == {"Ona Pell": "1–1–0", "Teo Varga": "1–1–0"}


def test_a_career_pasted_twice_asks(run):
    rows = career(*[f"201{n}-04-08,Rival {n},W,KO," for n in range(3)] * 2)
    assert stopped_by(run(rows, *ONA)) == ["repeated_rows"]
    run(rows, *ONA, answer("repeated_rows", "one"))
    assert records() == {"Ona Pell": "3–0–0"}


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


TYPED = career("2017-12-31,Niran Phetmai,W,KO,Lantern 7", "2018-06-02,Maxim Zhukov,L,UD,Lantern 9")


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
def test_a_tournament_s_second_bout_counts_and_only_a_reviewer_s_word_spares_it_a_flag(run, arguments, flags):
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


def test_an_entry_that_gave_way_to_the_opponent_s_does_not_swallow_a_rematch_that_night(run):
    run(career("2017-04-08,Teo Varga,W,KO,"), *ONA)
    teo = (*VOUCHED, "--fighter", "Teo Varga")
    run(career("2017-04-08,Ona Pell,L,KO,"), *teo)
    run(career("2017-04-08,Ona Pell,L,KO,", "2017-04-08,Ona Pell,L,UD,"), *teo)
    assert records()["Teo Varga"] == "0–2–0"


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


def test_running_a_command_again_with_its_answer_of_someone_new_asks_and_does_not_double(run):
    run(table("2018-06-02,Ona Pell,Maxim Zhukov,L,UD,"), *VOUCHED)
    again = table("2019-06-02,Ona Pell,Maksim Zhukov,W,KO,"), *VOUCHED, answer("person:maksim zhukov", "new")
    run(*again)
    assert stopped_by(run(*again)) == ["same_bout:2"]
    run(*again, answer("same_bouts", "same"))
    assert (records()["Ona Pell"], Profile.objects.count()) == ("1–1–0", 3)


def test_the_shared_table_with_one_name_in_two_spellings_says_so_and_can_do_without_the_row(run, shared_data):
    data = (shared_data / "imports" / "names_differ_only_by_accent.csv").read_bytes()
    (error,) = run(data, *VOUCHED)["errors"]
    assert (error["line"], "one name on both sides" in error["reason"]) == (3, True)
    assert run(data, *VOUCHED, answer("unreadable_rows", "skip"))["added"] == 2


def test_a_bout_with_its_day_and_month_swapped_is_asked_about_and_listed_as_a_likely_double(run):
    run(career("2017-04-08,Teo Varga,W,KO,Lantern 7"), *ONA)
    swapped = career("2017-08-04,Teo Varga,W,KO,Lantern 7")
    assert stopped_by(run(swapped, *ONA)) == ["same_bout:2"]
    rematch = career("2017-08-04,Teo Varga,W,KO,Lantern 9")
    assert stopped_by(run(rematch, *ONA, "--dry-run")) == []
    run(swapped, *BOXING, "--fighter", "Ona Pell", answer("same_bout:2", "new"))
    assert likely_doubles() == [tuple(RecordEntry.objects.order_by("pk").values_list("pk", flat=True))]


def test_a_row_with_a_blank_name_is_not_said_to_be_somebody_elses(run):
    report = run(table("2017-04-08,Ona Pell,Teo Varga,W,KO,", "2017-09-16,,Rui Tavares,L,UD,"), *ONA)
    [skipped] = report["skipped"]
    assert skipped["reason"] == "This row leaves a name blank, and does not name Ona Pell."
