"""The options, reports and refusals of `ringside simulate`."""

import json
import os
import subprocess
import sys

import pytest
from django.core.management import CommandError, call_command

from games.trading.decks.lists import format_list
from games.trading.decks.rules import Entry
from games.trading.decks.starters import starter_deck
from games.trading.enums import Discipline
from tests.support.site import ROOT


@pytest.fixture
def simulate(capsys):
    def run(*arguments):
        call_command("simulate", "trading", "--bouts", "12", "--json", *arguments)
        return json.loads(capsys.readouterr().out)

    return run


def test_the_counts_add_up_and_the_digest_is_the_same_on_two_processes(simulate, tmp_path):
    arguments = ["--bouts", "260", "--bots", "random", "random", "--seed", "7"]
    alone = simulate(*arguments)
    assert sum(alone["wins"]) + alone["draws"] == sum(alone["endings"].values()) == alone["bouts"] == 260
    assert max(alone["round_scores"], key=alone["round_scores"].get) == "10-9"
    shared = subprocess.run(
        [sys.executable, "manage.py", "simulate", "trading", *arguments, "--jobs", "2", "--json"],
        cwd=ROOT,
        env=os.environ | {"RINGSIDE_HOME": str(tmp_path / "home")},
        capture_output=True,
        check=True,
    )
    assert json.loads(shared.stdout) | {"seconds": 0} == alone | {"seconds": 0}


@pytest.mark.parametrize(
    "option",
    [
        ["--seed", "1"],
        ["--title"],
        ["--rules", "boxing"],
        ["--decks", "judo", "bjj"],
        ["--tiers", "world_champion", "prospect"],
        ["--bots", "novice", "random"],
    ],
)
def test_each_option_changes_the_bouts(simulate, option):
    assert simulate(*option)["digest"] != simulate()["digest"]


def test_a_deck_file_plays_as_the_deck_that_it_lists(simulate, tmp_path):
    path = tmp_path / "judo.txt"
    path.write_text(format_list(map(Entry, starter_deck(Discipline.JUDO).cards)), encoding="utf-8")
    assert simulate("--decks", str(path), "bjj")["digest"] == simulate("--decks", "judo", "bjj")["digest"]


@pytest.mark.parametrize(("text", "reason"), [("3 Jab", "has no Fighter"), (None, "a file or one of boxing")])
def test_a_deck_that_cannot_be_played_is_refused_with_the_cause(simulate, capsys, tmp_path, text, reason):
    path = tmp_path / "deck.txt"
    if text:
        path.write_text(text)
    with pytest.raises(SystemExit, match="1"):
        simulate("--decks", str(path), "bjj")
    assert reason in json.loads(capsys.readouterr().out)["detail"]


@pytest.mark.parametrize(
    ("bots", "reason"), [(["novice"], "has 2 seats"), (["novice", "ace"], "no bot 'ace'")]
)
def test_the_wrong_bots_are_a_wrong_call(simulate, bots, reason):
    with pytest.raises(CommandError, match=reason) as error:
        simulate("--bots", *bots)
    assert error.value.returncode == 2


def test_the_text_report_names_each_seat_and_ending(capsys):
    call_command("simulate", "trading", "--bouts", "20", "--bots", "novice", "random")
    text = capsys.readouterr().out
    assert all(
        words in text for words in ("Seat 0 (novice)", "Seat 1 (random)", "Unanimous decision", "10-9")
    )
