import json
import os
import subprocess
import sys
from io import StringIO

import pytest
from django.core.management import call_command

from games.trading.enums import Discipline


def run(*args):
    """A command's exit status and standard output."""
    out = StringIO()
    try:
        call_command(*map(str, args), stdout=out, stderr=StringIO())
    except SystemExit as exit:
        return exit.code, out.getvalue()
    return 0, out.getvalue()


def test_starter_deck_lists_the_disciplines():
    assert run("starter_deck") == (0, "".join(f"{discipline}\n" for discipline in Discipline))


@pytest.mark.parametrize("discipline", Discipline)
def test_each_printed_starter_is_legal_and_marks_its_fighter_as_fictional(db, tmp_path, discipline):
    _, text = run("starter_deck", discipline.label)
    (tmp_path / "deck.txt").write_text(text, encoding="utf-8")
    status, printed = run("check_deck", tmp_path / "deck.txt", "--json")

    report = json.loads(printed)
    assert (status, report["legal"], report["problems"]) == (0, True, [])
    assert report["purse"] == sum(card["count"] * card["purse"] for card in report["cards"])
    assert [card["count"] for card in report["cards"] if card["type"] == "fighter"] == [1]
    assert "fictional" in text


def test_check_deck_warns_of_bans_only_for_the_rules_given(db, tmp_path):
    (tmp_path / "deck.txt").write_text(run("starter_deck", "judo")[1], encoding="utf-8")

    def warnings(*options):
        status, printed = run("check_deck", tmp_path / "deck.txt", "--json", *options)
        assert status == 0
        return {warning["code"] for warning in json.loads(printed)["warnings"]}

    assert "banned" in warnings("--rules", "boxing")
    assert "banned" not in warnings()


def test_check_deck_takes_an_organisers_limits(db, tmp_path):
    (tmp_path / "deck.txt").write_text(run("starter_deck", "boxing")[1], encoding="utf-8")
    status, text = run("check_deck", tmp_path / "deck.txt", "--purse", 30, "--copies", 1)
    assert status == 1
    assert "over the Purse of 30" in text
    assert "allows at most 1" in text


@pytest.mark.parametrize(
    ("content", "code"), [(None, "unreadable"), (b"3 Jab\n" * 20_000, "too_large")], ids=["missing", "large"]
)
def test_a_file_that_cannot_be_checked_still_gets_a_whole_report(db, tmp_path, content, code):
    if content:
        (tmp_path / "deck.txt").write_bytes(content)
    status, printed = run("check_deck", tmp_path / "deck.txt", "--json")
    report = json.loads(printed)
    assert (status, report["legal"], report["cards"], report["warnings"]) == (1, False, [], [])
    assert [problem["code"] for problem in report["problems"]] == [code]


def test_check_deck_reads_standard_input_before_any_site_exists(tmp_path):
    site = {"RINGSIDE_HOME": str(tmp_path / "home"), "DATABASE_URL": ""}
    done = subprocess.run(
        [sys.executable, "manage.py", "check_deck", "-"],
        input=run("starter_deck", "mma")[1].encode("utf-16"),
        env={**os.environ, **site, "DJANGO_SETTINGS_MODULE": "ringside.settings"},
        capture_output=True,
    )
    assert (done.returncode, done.stdout[:6], done.stderr) == (0, b"Legal:", b"")
    assert not (tmp_path / "home").exists()


@pytest.mark.parametrize(
    ("encoding", "message"),
    [("windows-1250", "no card named “Perčić”"), ("klingon", "no text encoding named")],
)
def test_check_deck_reads_a_file_in_the_encoding_that_is_named(db, tmp_path, encoding, message):
    (tmp_path / "deck.txt").write_bytes("1 Perčić".encode("cp1250"))
    assert message in run("check_deck", tmp_path / "deck.txt", "--encoding", encoding)[1]
