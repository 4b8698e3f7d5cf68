"""The flow that the pages and the API share, through the worker."""

import csv
import io
from datetime import timedelta

import pytest
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone
from playwright.sync_api import expect

from accounts.models import User
from registry.imports import tasks
from registry.imports.findings import Options
from registry.imports.tasks import sweep_imports, work_on_import
from registry.models import Batch, ImportJob, Profile, RecordEntry
from registry.services import import_jobs
from registry.services.profiles import withdraw_consent
from registry.services.submitting import edit_entry, submit, submit_all
from tabular import Limits
from tests.support.registry import bout, carded_fighter, consenting_person

CAREER = (
    "Date,Gegner?!,Result,Notes\n03/04/2019,Ivo,W,Won the Harbour title\n"
    "2020,Noël,Gewonnen,\n2021,<b>Zed</b>,L,\n2022,Kit,,\n"
)
PLAIN = "Date,Opponent,Result\n2019,Ivo,W\n2020,Noël,L\n"
IMPORTS = "/api/v1/imports/"


@pytest.fixture
def ada(reviewer, player):
    return consenting_person(reviewer, "Ada Reyes", player)


def started(user, status="ready"):
    job = import_jobs.start(user, None, PLAIN, Options(discipline="boxing"))
    work_on_import(job.pk)
    if status == "importing":
        import_jobs.confirm(job)
    job.refresh_from_db()
    return job


def test_a_member_previews_settles_and_confirms_through_the_api(worker, api, player, ada):
    client = api(player)

    def settled(response, status=202):
        assert response.status_code == status, response.data
        worker.settle()
        return client.get(f"{IMPORTS}{response.data['id']}/").data

    upload = SimpleUploadedFile("career.csv", CAREER.encode("cp1252"))
    job = settled(client.post(IMPORTS, {"file": upload, "discipline": "boxing"}, format="multipart"), 201)
    address, stored = f"{IMPORTS}{job['id']}/", ImportJob.objects.get().source.name
    assert "No column gives the opponent" in job["report"]["errors"][0]["reason"]
    assert client.post(f"{address}confirm/").data["code"] == "unsettled"

    job = settled(client.patch(address, {"answers": {"column:2": "opponent"}}))
    assert [question["key"] for question in job["report"]["questions"]] == ["result:gewonnen", "day_order"]
    job = settled(client.patch(address, {"answers": {"result:gewonnen": "win", "day_order": "day_first"}}))
    assert (job["status"], job["report"]["added"], RecordEntry.objects.count()) == ("ready", 3, 0)

    client.post(f"{address}confirm/")
    job = settled(client.post(f"{address}confirm/"))
    assert (job["status"], job["percent"], job["report"]["added"], job["totals"]["skipped"]) == (
        "done",
        100,
        3,
        1,
    )
    entries = RecordEntry.objects.waiting().filter(fighter=ada, submitted_by=player).order_by("year")
    assert [entry.date.isoformat() for entry in entries] == ["2019-04-03", "2020", "2021"]
    assert not default_storage.exists(stored)
    assert client.patch(address, {}).status_code == 409


def test_a_reviewer_vouches_for_a_pasted_results_table(worker, api, reviewer):
    text = "Date\tWinner\tLoser\n2019\tAda\tIvo\n2020\tAda\tIvo\n2021\tIvo\tAda"
    pk = api(reviewer).post(IMPORTS, {"text": text, "discipline": "judo", "verify": True}).data["id"]
    worker.settle()
    api(reviewer).post(f"{IMPORTS}{pk}/confirm/")
    worker.settle()
    assert ImportJob.objects.get().report["verified"] == 3
    assert list(Profile.objects.values_list("tier", flat=True)) == ["prospect", "prospect"]


def test_a_member_imports_only_into_their_own_profile(api, player, rival, ada, reviewer):
    other = consenting_person(reviewer, "Ivo")
    for user, extra in [(rival, {}), (player, {"fighter": str(other.pk)}), (player, {"verify": True})]:
        assert api(user).post(IMPORTS, {"text": PLAIN, **extra}).status_code == 403
    assert api().post(IMPORTS, {"text": PLAIN}).status_code == 401

    table = "Date,Fighter,Opponent,Result\n2019,Ivo,Ada Reyes,L\n2020,Ivo,Zed,W\n"
    job = import_jobs.start(
        player, None, table, Options(discipline="mma", answers={"person:ada reyes": "new"})
    )
    assert api(rival).get(f"{IMPORTS}{job.pk}/").status_code == 404
    work_on_import(job.pk)
    assert api(player).patch(f"{IMPORTS}{job.pk}/", {"fighter": "Ivo"}).status_code == 403
    import_jobs.confirm(job)
    work_on_import(job.pk)
    assert list(RecordEntry.objects.values_list("fighter", "opponent", "result")) == [(ada.pk, None, "win")]
    assert Profile.objects.count() == 2


def test_a_reviewer_who_loses_the_role_before_the_worker_starts_imports_nothing(reviewer):
    job = import_jobs.start(reviewer, None, PLAIN, Options("Ada", "boxing"), verify=True)
    work_on_import(job.pk)
    import_jobs.confirm(job)
    User.objects.update(is_staff=False)
    work_on_import(job.pk)
    job.refresh_from_db()
    assert "Only a reviewer" in job.report["errors"][0]["reason"]
    assert not Profile.objects.exists()


def test_uploads_past_a_limit_are_refused_at_once(api, player, ada, monkeypatch):
    monkeypatch.setattr(import_jobs, "LIMITS", Limits(megabytes=1))
    large = SimpleUploadedFile("large.csv", bytes(2**20 + 1))
    assert api(player).post(IMPORTS, {"file": large}, format="multipart").data["code"] == "too_large"
    assert api(player).post(IMPORTS, {}).status_code == 400
    answers = [api(player).post(IMPORTS, {"text": PLAIN}).status_code for _ in range(11)]
    assert answers == [201] * 10 + [409]


def test_the_sweep_takes_over_from_a_worker_that_died(worker, player, ada):
    job = ImportJob.objects.create(
        owner=player,
        source=default_storage.save("imports/lost", io.BytesIO(PLAIN.encode())),
        options={"discipline": "boxing"},
        status="importing",
        attempts=1,
        claimed_until=timezone.now() + timedelta(minutes=1),
    )
    sweep_imports()
    work_on_import(job.pk)
    worker.settle()
    assert not RecordEntry.objects.exists()

    ImportJob.objects.update(claimed_until=timezone.now())
    sweep_imports()
    sweep_imports()
    worker.settle()
    assert (ImportJob.objects.get().status, RecordEntry.objects.count()) == ("done", 2)


def test_discarding_calls_off_an_import_under_way(player, ada, monkeypatch):
    job = started(player, "importing")
    progress = tasks._JobAttempt.progress
    monkeypatch.setattr(
        tasks._JobAttempt, "progress", lambda *call: (progress(*call), import_jobs.discard(job))
    )
    work_on_import(job.pk)
    assert (RecordEntry.objects.count(), Batch.objects.count()) == (0, 0)


def test_old_uploads_are_swept_away_with_their_files(player, ada, django_capture_on_commit_callbacks):
    name = started(player).source.name
    ImportJob.objects.update(created_at=timezone.now() - timedelta(days=8))
    with django_capture_on_commit_callbacks(execute=True):
        sweep_imports()
    assert (ImportJob.objects.count(), default_storage.exists(name)) == (0, False)


def test_confirming_with_changed_settings_previews_again_instead(client, player, ada):
    job = started(player)
    client.force_login(player)
    shown = {"column:1": "date", "column:2": "opponent", "column:3": "result"}
    client.post(f"/imports/{job.pk}/", {**shown, "discipline": "judo", "confirm": ""})
    job.refresh_from_db()
    assert (job.status, job.options["discipline"], job.options["answers"]) == ("reading", "judo", {})


def test_the_preview_offers_what_would_get_a_stopped_import_going(client, player, ada):
    def preview(content):
        job = import_jobs.start(
            player, SimpleUploadedFile("career.csv", content), "", Options(discipline="boxing")
        )
        work_on_import(job.pk)
        return client.get(f"/imports/{job.pk}/").text

    client.force_login(player)

    assert "Needs an answer" in preview(f"{PLAIN}31/02/2014,Kit,W\n".encode())
    assert 'name="encoding"' in preview(b"\x89PNG\r\n\x1a\n" + bytes(range(256)))


@pytest.mark.slow
def test_a_fighter_imports_a_career_in_the_browser(worker, live_server, visit, player, ada):
    page = visit(live_server.url, "player")
    page.goto("/imports/")
    page.get_by_label("Or paste a table").fill(CAREER)
    page.get_by_role("button", name="Preview").click()

    page.get_by_label("Gegner?!").select_option("Opponent")
    page.get_by_role("button", name="Update the preview").click()
    page.get_by_role("radio", name="Win").check()
    page.get_by_label("which discipline").select_option("Boxing")
    page.get_by_role("radio", name="Day first").check()
    page.get_by_role("button", name="Use these answers").click()
    expect(page.get_by_role("cell", name="3 April 2019")).to_be_visible()
    expect(page.get_by_role("cell", name="<b>Zed</b>")).to_be_visible()

    page.get_by_role("button", name="Import 3 bouts").click()
    expect(page.get_by_role("heading", name="3 bouts imported")).to_be_visible()
    expect(page.get_by_text("The bout with Kit has no result.")).to_be_visible()
    assert RecordEntry.objects.waiting().about(ada.pk).count() == 3


FACTS = [
    *("year", "month", "day", "opponent_name", "result", "method", "method_text", "round", "time", "event"),
    *("location", "discipline", "bout_class", "kind", "notes"),
]


@pytest.mark.parametrize("form", ["csv", "json"])
def test_an_export_imports_again_to_the_same_record(api, run, player, ada, form):
    submit_all(
        player,
        ada,
        [
            bout(
                0, method="submission", method_text="Peruvian necktie", round=2, time="0:03", discipline="mma"
            ),
            bout(
                1, "no_contest", opponent_name="=1+1", event='+Gala; "Nuit", 2', notes="@home", method="other"
            ),
            bout(
                2, "loss", opponent_name="", day=None, bout_class="amateur", method="ko", location="เชียงใหม่"
            ),
            bout(3, "", kind="cancelled", month=None, day=None, discipline="muay_thai"),
            bout(4, "draw", kind="exhibition"),
            bout(5, notes="Exhibition bout", method_text="Walkover, they said"),
        ],
    )
    route = "export/bouts/" if form == "csv" else "export/"
    data = api(player).get(f"/api/v1/fighters/{ada.pk}/{route}").content
    assert run(data, "--fighter", str(ada.pk))["duplicates"] == 6
    run(data, "--fighter", "Copy")
    ours, copied = (
        set(RecordEntry.objects.filter(fighter__name=name).values_list(*FACTS)) for name in (ada.name, "Copy")
    )
    assert ours == copied


def test_an_export_holds_no_formula_and_strangers_get_only_what_is_verified(
    client, api, reviewer, player, rival
):
    mara = carded_fighter(reviewer, 'Mara "Q" /Quill', owner=player)
    submit(player, mara, bout(9, opponent_name="=1+1"))
    edit_entry(player, RecordEntry.objects.verified().first(), bout(0, "draw"))

    def opponents(response):
        return [row["Opponent"] for row in csv.DictReader(io.StringIO(response.content.decode("utf-8-sig")))]

    address = f"/fighters/{mara.pk}/record.csv"
    by_api = f"/api/v1/fighters/{mara.pk}/export/bouts/"
    verified = ["Opponent 2", "Opponent 1", "Opponent 0"]
    assert opponents(client.get(address)) == opponents(api(rival).get(by_api)) == verified
    own = api(player).get(by_api, headers={"Accept": "text/csv"})
    assert opponents(own) == ["'=1+1", *verified]
    assert own["Content-Disposition"] == 'attachment; filename="mara-q-quill-record.csv"'
    RecordEntry.objects.update(notes="For the reviewer")
    assert [b"For the" in api(who).get(by_api).content for who in (player, rival)] == [
        True,
        False,
    ]
    withdraw_consent(player, mara)
    assert client.get(address).status_code == 404
