"""The `rehearse` command."""

import json

import pytest
from django.core.management import call_command


def test_rehearse_prints_matches_and_standings_without_a_database(capsys):
    call_command("rehearse", "single_elimination", "--entrants", "3", "--json")
    report = json.loads(capsys.readouterr().out)

    assert [(m["round"], m["red"], m["blue"], m["winner"]) for m in report["matches"]] == [
        (1, 1, None, 1),
        (1, 2, 3, 2),
        (2, 1, 2, 1),
    ]
    assert [(row["seed"], row["place"]) for row in report["standings"]] == [(1, 1), (2, 2), (3, 3)]
    assert report["pairing_seconds"] > 0


@pytest.mark.parametrize(
    ("call", "reason"),
    [
        ("swiss --entrants 4097", "at most 4,096"),
        ("round_robin --entrants 65", "at most 64"),
        ("double_elimination --entrants 1", "at least 2"),
        ("swiss --entrants 4 --rounds 4", "Lower the number of rounds"),
    ],
)
def test_rehearse_refuses_what_cannot_be_played(capsys, call, reason):
    with pytest.raises(SystemExit, match="1"):
        call_command("rehearse", *call.split(), "--json")

    assert reason in json.loads(capsys.readouterr().out)["detail"]
