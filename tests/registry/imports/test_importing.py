"""`import_records` against what is on record. Everybody here is fictional."""

import io
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from common.models import AuditEntry
from registry.imports import pipeline, publishing
from registry.imports.findings import Options
from registry.imports.pipeline import ImportListener, ImportPipeline
from registry.imports.reading.records_file import read_records
from registry.imports.tasks import sweep_imports
from registry.models import Batch, Card, Profile, RecordEntry, Title
from registry.services.claims import register
from registry.services.profiles import create_profile, update_profile
from registry.services.rejecting import revoke
from registry.services.submitting import submit
from registry.services.verifying import verify
from registry.tasks import refresh_cards
from tests.support.registry import bout, carded_fighter, consenting_person

BOXING = ("--discipline", "boxing")
VOUCHED = (*BOXING, "--verify-as", "reviewer")
pytestmark = pytest.mark.usefixtures("reviewer")


def table(*rows):
    return "\n".join(["Date,Fighter,Opponent,Result,Method", *rows, ""])


def with_ids(*rows):
    return "\n".join(["Date,Fighter,Fighter ID,Opponent,Opponent ID,Result", *rows, ""])


def career(*rows):
    return "\n".join(["Date,Opponent,Result,Method,Notes", *rows, ""])


def record(name):
    return Profile.objects.current().values_list("wins", "losses", "draws", "no_contests").get(name=name)


def counts(report):
    return report["added"], report["duplicates"]


THREE = table("2019-01-05,Ada,Ivo,W,KO", "2019-02-05,Ivo,Ada,W,UD", "2019-03-05,Ada,Noël,D,SD")


def test_a_results_table_lands_unverified_until_a_reviewer_vouches_for_it(run, reviewer):
    report = run(THREE, *BOXING)
    assert report["fighters"][0] == {
        "name": "Ada",
        "ref": None,
        "wins": 1,
        "losses": 1,
        "draws": 1,
        "no_contests": 0,
        "tier": "prospect",
    }
    assert (RecordEntry.objects.waiting().count(), Profile.objects.public().count()) == (3, 0)

    report = run(THREE, *VOUCHED)
    assert (counts(report), report["verified"], record("Ada")) == ((0, 3), 3, (1, 1, 1, 0))
    assert set(RecordEntry.objects.values_list("decided_by", flat=True)) == {reviewer.pk}
    assert AuditEntry.objects.filter(action="import.published", actor_id=reviewer.pk).count() == 1


def test_a_dry_run_reports_the_same_and_writes_nothing(run):
    with CaptureQueriesContext(connection) as queries:
        dry = run(THREE, *BOXING, "--dry-run")
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}
    assert dry == run(THREE, *BOXING)


def test_the_discipline_comes_from_the_row_then_the_option_then_the_profile(run, reviewer):
    rows = career("2019,Ivo,W", "2020,Ivo,L")
    assert run(rows, "--fighter", "Ada", "--dry-run")["added"] == 2
    assert "discipline" in run(rows, "--fighter", "Ada")["errors"][0]["reason"]
    carded_fighter(reviewer, "Ada", "judo")
    run(rows, "--fighter", "Ada")
    run(
        "Date,Opponent,Result,Sport,Pro/Am\n2021,Ivo,W,MMA,Pro\n2022,Ivo,W,,\n",
        "--fighter=Ada",
        *BOXING,
        "--class=amateur",
    )
    assert list(RecordEntry.objects.waiting().order_by("year").values_list("discipline", "bout_class")) == [
        *[("judo", "pro")] * 2,
        ("mma", "pro"),
        ("boxing", "amateur"),
    ]


@pytest.mark.parametrize(
    ("content", "arguments", "cause"),
    [
        (THREE + "2019-02-31,Ada,Ivo,W,KO\n", BOXING, "not a date"),
        (THREE + "2019-04-05,Ada,ADA,W,KO\n", BOXING, "both sides"),
        (career("2019,Ivo,W"), BOXING, "does not say whose"),
        (career("2019,Ivo,W"), (*BOXING, "--fighter", "999"), "no profile with the id"),
        (THREE, (*BOXING, "--fighter", "Zed"), "No row"),
        (THREE, (*BOXING, "--verify-as", "player"), "Only a reviewer"),
        (THREE, (*BOXING, "--verify-as", "nobody"), "no account"),
        (b"\x89PNG", BOXING, "a picture"),
    ],
)
def test_a_refusal_keeps_the_reports_shape_and_imports_nothing(run, player, content, arguments, cause):
    report = run(content, *arguments)
    assert cause in report["errors"][0]["reason"]
    assert counts(report) == (0, 0)
    assert report.keys() >= {"skipped", "warnings", "fighters"}
    assert not Profile.objects.exists()


def test_both_date_flags_at_once_are_a_wrong_call():
    with pytest.raises(CommandError, match="not allowed with"):
        call_command("import_records", "-", "--day-first", "--month-first")


def test_the_text_report_says_how_to_settle_what_is_open(tmp_path):
    path, out = tmp_path / "career.csv", io.StringIO()
    path.write_text(career("03/04/2019,Ivo,W,KO,Won the Harbour title", "2020,Noël,,,"), "utf-8")
    call_command("import_records", str(path), "--fighter=Ada", *BOXING, stdout=out)
    for part in ("Added 1 bout.", "Ada: 1–0–0, no tier", "Harbour title", "Skipped, line 3", "--day-first"):
        assert part in out.getvalue()


def test_a_verified_import_upgrades_a_published_card(run, reviewer, player):
    mara = carded_fighter(reviewer, owner=player)
    run(table(*(f"{2010 + n},Mara Quill,Rival {n},W,KO" for n in range(7))), *VOUCHED)
    assert Card.objects.get(pk=mara.fighter_card_id).tier == "contender"
    assert player.notifications.filter(text__contains="imported").count() == 1


def test_r2_namesakes_are_told_apart_by_id_and_a_bare_name_asks_which(run):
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
    results = table("2021,Ada Reyes,Ivo,W")

    (question,) = run(results, *VOUCHED)["questions"]

    assert list(question["choices"]) == [str(impostor.pk), "new"]
    assert run(career("2021,Ivo,W"), *VOUCHED, "--fighter", "Ada Reyes")["questions"] == [question]
    assert not RecordEntry.objects.exists()
    run(results, *VOUCHED, "--answer", f"{question['key']}=new")
    assert RecordEntry.objects.get().fighter != impostor


def test_r2_a_row_without_an_id_cannot_choose_between_the_files_namesakes(run):
    report = run(with_ids("2019,Ada,a1,Ivo,i1,W", "2020,Ada,a2,Ivo,i1,L", "2021,Ada,,Ivo,i1,W"), *BOXING)
    assert {error["line"] for error in report["errors"]} == {4}


def test_r2_an_id_joins_a_profile_only_with_more_than_the_name(run):
    run(career("2019-01-05,Ivo,W"), "--fighter", "Ada", *VOUCHED)
    run(career("2018-01-05,Zed,W"), "--fighter", "Noël", *VOUCHED)
    report = run(with_ids("2019-01-05,Ada,1,Ivo,2,W", "2020-01-05,Noël,3,Ivo,2,W"), *VOUCHED)
    assert Profile.objects.get(name="Ada").refs.get().ref == "1"
    assert Profile.objects.filter(name="Noël").count() == 2
    assert "kept apart" in report["warnings"][0]["reason"]


def test_r2_another_file_may_use_an_id_for_somebody_else_or_for_a_changed_name(run):
    run(with_ids("2019,Ada Reyes,1,Ivo Brandt,2,W"), *BOXING)
    run(with_ids("2020,Noël Ferrão,1,Zed Okafor,2,W"), *BOXING)
    assert Profile.objects.count() == 4
    married = with_ids("2019,Ada Reyes-Lund,1,Ivo Brandt,2,W")
    assert "similar name" in run(married, *BOXING)["errors"][0]["reason"]
    ada = Profile.objects.get(name="Ada Reyes")
    assert counts(run(married, *BOXING, "--answer", f"person:1={ada.pk}")) == (0, 1)
    assert RecordEntry.objects.count() == 2


def test_r2_in_a_career_opponents_stay_text(run, reviewer):
    create_profile(reviewer, "Ivo")
    run(career("2019,Ivo,W", "2020,Noël,W"), "--fighter", "Ada", *VOUCHED)
    assert (Profile.objects.count(), record("Ivo")) == (2, (0, 0, 0, 0))
    assert not RecordEntry.objects.exclude(opponent=None).exists()


def test_one_fighters_career_can_be_taken_from_a_results_table(run):
    report = run(THREE, "--fighter", "ivo", *VOUCHED)
    assert (counts(report), record("ivo"), len(report["skipped"])) == ((2, 0), (1, 1, 0, 0), 1)


def test_r3_both_fighters_careers_make_one_bout_on_both_records(run):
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


def test_r3_a_results_table_puts_a_bout_that_one_fighter_had_on_both_records(run):
    run(career("2019-01-05,Ivo,W"), "--fighter", "Ada", *BOXING)
    assert counts(run(table("2019-01-05,Ivo,Ada,L"), *VOUCHED)) == (0, 1)
    assert (RecordEntry.objects.standing().count(), record("Ada"), record("Ivo")) == (
        1,
        (1, 0, 0, 0),
        (0, 1, 0, 0),
    )


def test_r3_careers_that_disagree_leave_the_second_to_a_reviewer(run):
    run(career("2019-01-05,Ivo,W"), "--fighter", "Ada", *VOUCHED)
    report = run(career("2019-01-05,Ada,W", "2020,Noël,W"), "--fighter", "Ivo", *VOUCHED)
    assert "contradicts" in report["warnings"][0]["reason"]
    assert (RecordEntry.objects.waiting().get().year, record("Ivo")) == (2019, (1, 0, 0, 0))


def test_r3_another_result_for_a_verified_bout_waits_as_a_correction(run, reviewer):
    run(table("2019-01-05,Ada,Ivo,W"), *VOUCHED)
    for _ in range(2):
        report = run(table("2019-01-05,Ivo,Ada,NC"), *VOUCHED)
        assert (counts(report), record("Ada")) == ((0, 1), (1, 0, 0, 0))
        assert "another result" in report["warnings"][0]["reason"]
    verify(reviewer, [RecordEntry.objects.waiting().get()])
    assert counts(run(table("2019-01-05,Ada,Ivo,W"), *VOUCHED)) == (0, 1)
    assert record("Ada") == record("Ivo") == (0, 0, 0, 1)


def test_r3_two_waiting_accounts_of_one_bout_are_never_both_verified(run):
    for arguments in (BOXING, VOUCHED):
        run(table("2019-01-05,Ada,Ivo,W"), *arguments)
        run(table("2019-01-05,Ada,Ivo,L"), *arguments)
    assert (record("Ada"), RecordEntry.objects.waiting().count()) == ((1, 0, 0, 0), 1)


def test_r4_two_bouts_in_one_night_are_two_and_importing_again_adds_none(run):
    night = table("2019-01-05,Ada,Ivo,W,KO", "2019-01-05,Ada,Ivo,W,KO")
    assert counts(run(night, *VOUCHED)) == (2, 0)
    assert counts(run(night, *VOUCHED)) == (0, 2)
    assert counts(run(night + "2019-01-05,Ivo,Ada,L,UD\n", *VOUCHED)) == (1, 2)
    assert record("Ada") == (3, 0, 0, 0)


def test_r4_across_sources_exact_matches_come_first(run):
    run(table("2019-01-05,Ada,Ivo,W,Submission"), *VOUCHED)
    report = run(career("5 January 2019,Ada,NC", "5 January 2019,ADA,L,Armbar"), "--fighter", "Ivo", *VOUCHED)
    assert (counts(report), report["warnings"], record("Ivo")) == ((1, 1), [], (0, 1, 0, 1))


def test_r4_a_careers_second_bout_that_night_is_not_joined_to_the_first(run):
    run(table("2019-01-05,Ada,Ivo,W"), *VOUCHED)
    run(career("2019-01-05,Ada,L", "2019-01-05,Ada,L"), "--fighter", "Ivo", *VOUCHED)
    assert record("Ivo") == (0, 2, 0, 0)


def test_r4_a_bare_year_matches_the_bout_that_no_whole_date_needs(run):
    run(career("2019-01-05,Ivo,W", "2019-06-05,Ivo,W"), "--fighter", "Ada", *BOXING)
    again = career("2019,Ivo,W", "January 2019,Ivo,W", "2019-09-05,Ivo,W")
    assert counts(run(again, "--fighter", "Ada", *BOXING)) == (1, 2)


def test_r10_only_a_title_won_is_proposed_and_it_waits_for_its_level(run):
    rows = career(
        "2018,Ivo,W,KO,Won the Harbour World title",
        "2019,Ivo,L,KO,Lost the Harbour World Championship",
        "2020,Ivo,L,KO,Won the Delta title",
        "2021,Ivo,W,KO,For the Delta title",
        "2022,Ivo,W,KO,Delta tournament final",
    )
    for _ in range(2):
        run(rows, "--fighter", "Ada", *VOUCHED)
    title = Title.objects.get()
    assert (title.name, title.status, title.level, title.entry.year) == (
        "Harbour World title",
        "pending",
        "",
        2018,
    )
    assert title.profile.tier == "prospect"


def test_exhibitions_and_future_bouts_are_kept_but_do_not_count(run):
    report = run(
        career("2018,Ivo,W", "2019,Ivo,Exhibition", "2020,Ivo,Cancelled", "2199,Ivo,W"),
        "--fighter=Ada",
        *VOUCHED,
    )
    assert (report["added"], len(report["warnings"]), report["fighters"][0]["wins"]) == (4, 3, 1)
    assert record("Ada") == (1, 0, 0, 0)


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


def test_a_reviewer_never_verifies_their_own_career(run, reviewer, administrator):
    consenting_person(administrator, "Noël", reviewer)
    assert "own career" in run(career("2019,Ivo,W"), "--fighter", "Noël", *VOUCHED)["errors"][0]["reason"]
    report = run(THREE, *VOUCHED)
    assert (report["verified"], report["warnings"][0]["line"], record("Noël")) == (2, 4, (0, 0, 0, 0))


def test_the_number_of_queries_does_not_follow_the_rows(run):
    def queries(size):
        rows = with_ids(*(f"2019,A{size} {n},a{size}{n},B{size} {n},b{size}{n},W" for n in range(size)))
        with CaptureQueriesContext(connection) as made:
            run(rows, *VOUCHED)
            run(rows, *VOUCHED)
        return len(made)

    assert queries(2) == queries(12)


def an_import(verifier):
    options = Options(discipline="boxing")
    return ImportPipeline(
        read_records(THREE.encode(), options, timezone.localdate()), options, verifier=verifier
    )


class Dies(ImportListener):
    def __init__(self, error):
        self.error = error

    def progress(self, share):
        if share == 1:
            raise self.error


def test_an_import_larger_than_one_transaction_is_whole(run, monkeypatch):
    monkeypatch.setattr(publishing, "ROWS_A_TRANSACTION", 2)
    monkeypatch.setattr(pipeline, "BATCH_SIZE", 2)
    run(table("2018,Ada,Ivo,W", "2017,Ada,Ivo,W", "2016,Ada,Ivo,W"), *BOXING)
    report = run(THREE + "2018,Ada,Ivo,W\n2017,Ada,Ivo,W\n2016,Ada,Ivo,W\n", *VOUCHED)
    assert (counts(report), report["verified"]) == ((3, 3), 6)
    assert (record("Ada"), record("Noël")) == ((4, 1, 1, 0), (0, 0, 1, 0))


def test_a_failure_part_way_leaves_nothing(reviewer):
    with pytest.raises(OSError, match="disk full"):
        an_import(reviewer).run(Dies(OSError("disk full")))
    assert not any(model.objects.exists() for model in (Batch, Profile, RecordEntry))


def test_a_killed_import_shows_nothing_and_a_rerun_works_at_once(run, reviewer):
    with pytest.raises(SystemExit):
        an_import(reviewer).run(Dies(SystemExit()))
    refresh_cards()
    assert RecordEntry.objects.count() == 3
    assert not any([RecordEntry.objects.live(), Profile.objects.current(), Profile.objects.public()])

    assert (counts(run(THREE, *VOUCHED)), record("Ada")) == ((3, 0), (1, 1, 1, 0))
    Batch.objects.update(created_at=timezone.now() - timedelta(days=1))
    sweep_imports()
    assert (RecordEntry.objects.count(), Profile.objects.count(), Batch.objects.count()) == (3, 3, 1)


def test_cards_catch_up_after_a_crash_that_follows_publishing(reviewer, monkeypatch):
    monkeypatch.setattr(pipeline, "refresh", lambda profile_ids: sys.exit())
    with pytest.raises(SystemExit):
        an_import(reviewer).run()
    assert record("Ada") == (0, 0, 0, 0)
    refresh_cards()
    assert record("Ada") == (1, 1, 1, 0)


def twice_at_once(reviewer):
    both_staged = threading.Barrier(2, timeout=30)

    class Meets(ImportListener):
        def progress(self, share):
            if share == 1:
                both_staged.wait()

    def run(_):
        try:
            return an_import(reviewer).run(Meets())["added"]
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as pool:
        return sorted(pool.map(run, range(2)))


@pytest.mark.parametrize("known", [[], ["Ada", "Ivo", "Noël"]])
def test_two_simultaneous_imports_of_one_file_do_not_double_it(transactional_db, reviewer, known):
    for name in known:
        create_profile(reviewer, name)
    assert twice_at_once(reviewer) == [0, 3]
    assert (RecordEntry.objects.count(), Profile.objects.count(), record("Ada")) == (3, 3, (1, 1, 1, 0))


def test_without_the_check_at_publishing_they_would(transactional_db, reviewer, monkeypatch):
    monkeypatch.setattr(publishing.Publication, "_check_still_true", lambda self: None)
    assert twice_at_once(reviewer) == [3, 3]
