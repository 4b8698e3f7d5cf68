"""What `import_records` reports, verifies and refuses. All are fictional."""

import io
import re

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from common.models import AuditEntry
from registry.models import Card, Profile, RecordEntry, Title
from tests.registry.imports.helpers import BOXING, THREE, VOUCHED, career, counts, record, table
from tests.support.news import told
from tests.support.registry import carded_fighter, consenting_person

pytestmark = pytest.mark.usefixtures("reviewer")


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
        "stats": {"power": 6, "speed": 6, "technique": 5, "defence": 6, "stamina": 5, "heart": 5},
        "signature": "point_to_prove",
    }
    assert (RecordEntry.objects.waiting().count(), Profile.objects.public().count()) == (3, 0)

    report = run(THREE, *VOUCHED)
    assert (counts(report), report["verified"], record("Ada")) == ((0, 3), 3, (1, 1, 1, 0))
    assert set(RecordEntry.objects.values_list("decided_by", flat=True)) == {reviewer.pk}
    assert AuditEntry.objects.filter(action="import.published", actor_id=reviewer.pk).count() == 1


def test_a_dry_run_reports_the_same_and_writes_nothing(run):
    with CaptureQueriesContext(connection) as queries:
        dry = run(THREE, *BOXING, "--dry-run")
    # On PostgreSQL, a SELECT that is read a chunk at a time is wrapped in a cursor.
    statements = (re.sub(r"^DECLARE .*? FOR ", "", query["sql"]) for query in queries)
    assert {statement.split()[0] for statement in statements} == {"SELECT"}
    assert dry == run(THREE, *BOXING)


def test_a_career_that_earns_a_card_is_previewed_before_its_discipline_is_known(run):
    report = run(career("2018,Oda,W", "2019,Ivo,W", "2020,Pia,L"), "--fighter", "Ada")

    assert [question["key"] for question in report["questions"]] == ["discipline"]
    assert [(each["wins"], each["tier"], each["stats"]) for each in report["fighters"]] == [
        (2, "prospect", None)
    ]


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
    assert len(told(player, "imported")) == 1


def test_only_a_title_won_is_proposed_and_it_waits_for_its_level(run):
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


def test_a_reviewer_never_verifies_their_own_career(run, reviewer, administrator):
    consenting_person(administrator, "Noël", reviewer)
    assert "own career" in run(career("2019,Ivo,W"), "--fighter", "Noël", *VOUCHED)["errors"][0]["reason"]
    report = run(THREE, *VOUCHED)
    assert (report["verified"], report["warnings"][0]["line"], record("Noël")) == (2, 4, (0, 0, 0, 0))
