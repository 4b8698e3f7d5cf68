"""What the preview shows of a file, on the page and in the API. The people are fictional."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from playwright.sync_api import expect

from registry.imports.findings import Options
from registry.imports.reporting import stored_rows
from registry.imports.tasks import work_on_import
from registry.models import ImportJob, ImportRows, RecordEntry
from registry.services import import_jobs
from tests.support.registry import consenting_person

OWN = "".join(f"{1960 + n},Nia Holt,Rival {n},W,Nocaute\n" for n in range(55))
OTHERS = "".join(f"{2000 + n},Ravi Sole,Stranger {n},L,KO\n" for n in range(9))
TABLE = f"Date,Fighter,Opponent,Result,Method\n{OWN}{OTHERS}2020,Nia Holt,Oda Pike,D,Snoozer\nTotal\n"


@pytest.fixture
def preview(reviewer, player, client):
    """`preview(content)` is the job of a member's upload, once it is ready."""
    consenting_person(reviewer, "Nia Holt", player)
    client.force_login(player)

    def preview(content, **options):
        data = content.encode() if isinstance(content, str) else content
        job = import_jobs.start(
            player, SimpleUploadedFile("record.csv", data), "", Options(discipline="mma", **options)
        )
        work_on_import(job.pk)
        return ImportJob.objects.get(pk=job.pk)

    return preview


def test_the_api_pages_through_every_row_and_the_counts_add_up(preview, api, player, monkeypatch):
    monkeypatch.setattr(stored_rows, "GROUP_SIZE", 20)
    job = preview(TABLE)
    address = f"/api/v1/imports/{job.pk}/"
    report = api(player).get(address).data["report"]
    counts = {status: count for status, count in report["counts"].items() if count}
    assert (report["row_count"], counts) == (67, {"new": 56, "skipped": 10, "heading": 1})

    pages = [api(player).get(f"{address}rows/", {"page": n, "page_size": 25}).data for n in (1, 2, 3)]
    rows = [row for page in pages for row in page["results"]]
    assert [row["line"] for row in rows] == list(range(1, 68))
    assert (rows[1]["method"], rows[1]["method_group"]) == ("Nocaute", "ko")
    assert (rows[56]["status"], rows[56]["fighter"], len(rows[56]["remarks"])) == ("skipped", "Ravi Sole", 1)
    skipped = api(player).get(f"{address}rows/", {"status": "skipped", "page": 2, "page_size": 3}).data
    assert (skipped["count"], [row["line"] for row in skipped["results"]]) == (10, [60, 61, 62])
    assert api(player).get(f"{address}rows/", {"status": "lost"}).status_code == 400

    import_jobs.confirm(job)
    work_on_import(job.pk)
    assert (api(player).get(f"{address}rows/").data["count"], ImportRows.objects.count()) == (0, 0)


def test_the_page_shows_the_encoding_and_takes_another(preview, client):
    job = preview("Date,Opponent,Result\n2018,Łucja Żak,W\n".encode("cp1250"), encoding="latin-1")
    assert f"Read as text, {job.report['encoding']}." in client.get(f"/imports/{job.pk}/").text
    client.post(f"/imports/{job.pk}/", {"discipline": "mma", "encoding": "windows-1250"})
    work_on_import(job.pk)
    assert "Łucja Żak" in client.get(f"/imports/{job.pk}/").text


def test_a_question_about_a_column_is_answered_on_the_page(preview, client):
    job = preview("Date,Pugil,Opponent,Result\n2018,Nia Holt,Oda Pike,W\n2019,Ravi Sole,Tor Ulme,L\n")
    assert client.get(f"/imports/{job.pk}/").text.count('name="column:2"') == 2
    client.post(f"/imports/{job.pk}/", {"discipline": "mma", "column:2": "fighter"})
    work_on_import(job.pk)
    job.refresh_from_db()
    assert (job.report["errors"], job.report["added"], job.totals["skipped"]) == ([], 1, 1)


def test_a_preview_that_release_1_stored_still_shows_and_imports(preview, client, api, player):
    job = preview("Date,Opponent,Result,Method\n2018,Oda Pike,W,UD\n")
    job.row_groups.all().delete()
    for field in ("joined", "row_count", "counts", "encoding", "results", "methods"):
        del job.report[field]
        job.totals.pop(field, None)
    for column in job.report["columns"]:
        del column["filled"]
    del job.report["sample"][0]["method_group"]
    job.save()
    assert "<td>Oda Pike</td>" in client.get(f"/imports/{job.pk}/").text
    assert api(player).get(f"/api/v1/imports/{job.pk}/").data["report"]["methods"] == []
    import_jobs.confirm(job)
    work_on_import(job.pk)
    assert RecordEntry.objects.count() == 1


@pytest.mark.slow
def test_a_fighter_turns_the_pages_and_corrects_words_in_the_browser(worker, live_server, visit, preview):
    job = preview(TABLE)
    page = visit(live_server.url, "player")
    page.goto(f"/imports/{job.pk}/")
    expect(page.get_by_text("Lines 57, 58, 59, 60, 61 and 4 more")).to_be_visible()
    page.get_by_label("Snoozer").select_option("TKO")
    page.get_by_label("D", exact=True).select_option("Loss")

    page.get_by_role("link", name="Next").click()
    expect(page.get_by_role("cell", name="Stranger 8")).to_be_visible()
    page.get_by_role("link", name="Skipped 10").click()
    expect(page.locator("#rows .import-row-remark")).to_have_count(10)
    expect(page.get_by_role("cell", name="Oda Pike")).to_have_count(0)
    page.get_by_role("button", name="Update the preview").click()
    expect(page.get_by_text("55–1–0")).to_be_visible()
    page.get_by_role("button", name="Import 56 bouts").click()
    expect(page.get_by_role("heading", name="56 bouts imported")).to_be_visible()
    assert RecordEntry.objects.values_list("result", "method").get(year=2020) == ("loss", "tko")


def test_a_stale_tab_neither_imports_what_it_did_not_show_nor_undoes_an_answer(preview, client, api, player):
    job = preview("Date,Opponent,Result\n2018,Oda Pike,D\n")
    address = f"/imports/{job.pk}/"

    def form_as_shown():
        form = client.get(address).context["form"]
        return {field.name: field.value() or "" for field in form}

    stale = form_as_shown()
    api(player).patch(f"/api/v1/imports/{job.pk}/", {"answers": {"result:D": "loss"}})
    work_on_import(job.pk)
    assert "changed elsewhere" in client.post(address, {**stale, "confirm": ""}, follow=True).text
    job.refresh_from_db()
    assert (job.status, job.options["answers"]) == ("ready", {"result:D": "loss"})

    client.post(address, {**form_as_shown(), "confirm": ""})
    work_on_import(job.pk)
    assert RecordEntry.objects.get().result == "loss"


def test_a_question_about_the_whole_file_is_not_crowded_out_by_those_about_rows(preview, client):
    job = preview("Date,Opponent,Result\n03/04/2019,Pia Rusk,W\n")
    [whole_file] = job.report["questions"]
    about_rows = [{**whole_file, "key": f"row:{n}", "required": True} for n in range(50)]
    job.report["questions"] = [*about_rows, whole_file]
    job.save()
    assert 'name="day_order"' in client.get(f"/imports/{job.pk}/").text
