"""The exit statuses and errors of the `ringside` command, run as a real process."""

import json

import pytest

from tests.support.site import Site


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["spar"], "Unknown command"),
        (["serve", "--port", "eighty"], "whole number"),
    ],
)
def test_a_wrong_call_exits_with_two_and_no_traceback(tmp_path, arguments, cause):
    result = Site(tmp_path).run(*arguments)

    assert (result.returncode, result.stdout) == (2, "")
    assert cause in result.stderr
    assert "Traceback" not in result.stderr


def test_code_in_the_current_folder_does_not_stand_in_for_ringsides_own(tmp_path):
    (tmp_path / "decks.py").write_text("raise SystemExit('This is not Ringside.')")

    assert "Boxing" in Site(tmp_path).succeed("starter_deck", "boxing")


def test_a_command_that_needs_no_database_leaves_no_files(tmp_path):
    result = Site(tmp_path).run("verify_bout", "missing.json", "--json")

    assert (result.returncode, json.loads(result.stdout)["valid"]) == (1, False)
    assert list(tmp_path.iterdir()) == []
