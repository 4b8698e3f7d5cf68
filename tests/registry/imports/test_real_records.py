"""The public records in ../shared/data, against what their README says."""

import csv
import io
import re
from collections import Counter
from datetime import date, time

import pytest
from django.utils import timezone
from openpyxl import Workbook

from games.trading.enums import Tier
from registry.imports.findings import Options
from registry.imports.reading.records_file import read_records
from registry.models import Profile, RecordEntry, Title

CAREERS = ["brock_lesnar", "takeshi_inoue", "harut_grigorian", "roy_scheider", "adnan_redzovic"]


@pytest.fixture
def readme(shared_data):
    """The expected figures are real people's records too, so they are read from beside the data."""
    return (shared_data / "README.md").read_text("utf-8")


def numbers(text):
    return tuple(int(number.replace(",", "")) for number in re.findall(r"\d[\d,]*", text))


def expected_fighters(readme):
    rows = re.findall(r"^\| ([^|`]+?)(?: `(\w+)`)? \| (\d+-\d+-\d+-\d+) \| (\w+) \|", readme, re.MULTILINE)
    assert len(rows) == 6
    for name, ref, record, tier in rows:
        yield {"name": name} | ({"refs__ref": ref} if ref else {}), (*numbers(record), tier.lower())


@pytest.mark.slow
def test_the_results_table_gives_its_tiers_and_records_and_a_second_run_adds_nothing(
    run, shared_data, readme, reviewer
):
    data = (shared_data / "mma_results.csv").read_bytes()
    report = run(data, "--discipline", "mma", "--verify-as", "reviewer")

    assert (report["added"], report["duplicates"], report["skipped"], report["warnings"]) == (
        10_483,
        0,
        [],
        [],
    )
    tiers = dict(zip(["", *list(Tier)[:4]], numbers(re.search("By bouts alone:.*", readme)[0]), strict=True))
    assert Counter(Profile.objects.values_list("tier", flat=True)) == tiers
    assert Counter(fighter["tier"] or "" for fighter in report["fighters"]) == tiers
    for who, record in expected_fighters(readme):
        assert (
            Profile.objects.values_list("wins", "losses", "draws", "no_contests", "tier").get(**who) == record
        )
    assert not Title.objects.exists()
    assert not Profile.objects.filter(identity_verified=True).exists()

    again = run(data, "--discipline", "mma", "--verify-as", "reviewer")
    assert (again["added"], again["duplicates"], again["warnings"]) == (0, 10_483, [])
    assert (RecordEntry.objects.count(), Profile.objects.count()) == (10_483, 3_862)


@pytest.fixture
def career(run, shared_data):
    def career(name, form="csv", *arguments):
        data = (shared_data / "careers" / f"{name}.{form}").read_bytes()
        return run(data, "--fighter", name, "--discipline", "mma", *arguments)

    return career


@pytest.mark.parametrize("name", CAREERS)
def test_a_career_gives_one_record_from_csv_tsv_and_html(career, readme, name):
    expected = numbers(re.search(rf"`{name}` \| (\S+)", readme)[1])
    first, *others = (career(name, form) for form in ("csv", "tsv", "html"))
    [fighter] = first["fighters"]
    assert (fighter["wins"], fighter["losses"]) == expected
    assert first["added"] == RecordEntry.objects.count() == sum(expected)
    for other in others:
        assert (other["added"], other["duplicates"], other["fighters"]) == (0, first["added"], [fighter])
    assert Profile.objects.count() == 1


@pytest.mark.parametrize("form", ["csv", "tsv", "html"])
def test_each_careers_trap_is_reported(career, form):
    [won] = career("brock_lesnar", form)["titles"]
    assert (won["line"], won["name"].split()[-1]) == (6, "Championship")
    assert not won["name"].startswith("Won")
    assert [title["line"] for title in career("takeshi_inoue", form)["titles"]] == [12, 20]
    [skipped] = career("harut_grigorian", form)["skipped"]
    assert (skipped["line"], skipped["reason"].endswith("has no result.")) == (3, True)
    assert "but the rows add up to" in career("roy_scheider", form)["warnings"][-1]["reason"]
    assert [warning["line"] for warning in career("adnan_redzovic", form)["warnings"]] == [
        2,
        4,
        6,
        7,
        10,
        13,
        14,
    ]
    assert RecordEntry.objects.filter(fighter__name="adnan_redzovic", month=None).count() == 7


def as_a_spreadsheet_takes_it(heading, text):
    if heading == "Time" and text:
        return time(*map(int, text.split(":")))
    if heading == "Date" and text.count("-") == 2:
        return date.fromisoformat(text)
    return int(text) if text.isdecimal() else text


def savings(rows):
    for separator, encoding in [(";", "utf-8"), (",", "utf-8-sig"), (";", "cp1252"), ("\t", "utf-16")]:
        text = io.StringIO()
        csv.writer(text, delimiter=separator).writerows(rows)
        if text.getvalue().encode(encoding, "replace").decode(encoding) == text.getvalue():
            yield text.getvalue().encode(encoding)
    book, file = Workbook(), io.BytesIO()
    book.active.append(rows[0])
    for row in rows[1:]:
        book.active.append(list(map(as_a_spreadsheet_takes_it, rows[0], row)))
    book.save(file)
    yield file.getvalue()


@pytest.mark.parametrize("name", CAREERS)
def test_saving_a_career_again_from_a_spreadsheet_changes_nothing(shared_data, name):
    def read(data):
        reading = read_records(data, Options(), timezone.localdate())
        return reading.bouts, reading.findings

    path = shared_data / "careers" / f"{name}.csv"
    rows = list(csv.reader(io.StringIO(path.read_text("utf-8")), escapechar="\\"))
    for data in [path.with_suffix(".tsv").read_bytes(), *savings(rows)]:
        assert read(data) == read(path.read_bytes())
