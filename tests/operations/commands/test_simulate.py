"""The options, reports and refusals of `ringside simulate`."""

import json
import os
import re
import subprocess
import sys
from uuid import uuid4

import pytest
from django.core.management import CommandError, call_command

from games.hosted import GAMES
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


@pytest.mark.slow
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


def test_the_newest_rules_version_is_the_default_and_an_unknown_one_is_a_wrong_call(simulate):
    newest = GAMES["trading"].versions[-1]
    assert simulate()["rules_version"] == newest
    assert simulate("--rules-version", str(newest))["digest"] == simulate()["digest"]
    with pytest.raises(CommandError, match="cannot play rules version 99") as error:
        simulate("--rules-version", "99")
    assert error.value.returncode == 2


@pytest.fixture
def own_bot(tmp_path, monkeypatch):
    """Write a module whose function `play` has this body, and return the bot's name."""

    def write(body, top=""):
        module = f"bot_{uuid4().hex}"
        (tmp_path / f"{module}.py").write_text(f"def play(view, prompt, events, dice):\n    {body}\n{top}")
        monkeypatch.syspath_prepend(tmp_path)
        return f"{module}:play"

    return write


@pytest.mark.parametrize("game", GAMES)
def test_a_users_bot_plays_as_the_same_function_does_by_name(game, capsys):
    digests = set()
    for bot in ("novice", f"games.{game}.bots.novice:novice"):
        call_command("simulate", game, "--bouts", "2", "--json", "--bots", bot, "random")
        digests.add(json.loads(capsys.readouterr().out)["digest"])
    assert len(digests) == 1


def test_a_bot_that_prints_and_spoils_what_it_is_given_harms_neither_the_report_nor_the_bouts(
    simulate, own_bot
):
    spoil = "[card.clear() for card in (*view['hand'], *prompt.choices.get('attack', ()))]"
    untidy, tidy = own_bot(f"print('Hm'); {spoil}; return prompt.default"), own_bot("return prompt.default")
    assert simulate("--bots", untidy, "novice")["digest"] == simulate("--bots", tidy, "novice")["digest"]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("return 1 / 0", r"It raised ZeroDivisionError: division by zero \(.*\.py, line 2\)"),
        ("raise SystemExit(3)", "It raised SystemExit: 3"),
        ("return {'attack': 'laser'}", 'It played {"attack": "laser"}, which is illegal. There is no card'),
        ("pass", "It played null, which is illegal."),
        ("return {1}", r"It returned \{1\}, which is not JSON."),
    ],
)
def test_a_failing_bot_is_named_with_its_move_and_the_cause(simulate, own_bot, capsys, body, cause):
    bot = own_bot(body)
    with pytest.raises(SystemExit, match="1"):
        simulate("--bots", "novice", bot)
    report = json.loads(capsys.readouterr().out)
    assert report["code"] == "bot_failed"
    assert re.match(f"The bot {bot}, in seat 1, failed at move r1-e1 of bout 0/0. {cause}", report["detail"])


def test_a_bot_that_cannot_be_imported_is_a_wrong_call_that_says_why(simulate, own_bot):
    causes = {
        "no_such_module:play": "No module named 'no_such_module'$",
        own_bot("pass").replace(":play", ":fight"): "has no attribute 'fight'",
        own_bot("return ("): "SyntaxError.*line 2",
        own_bot("pass", top="int('x')"): r"ValueError.*\.py, line 3",
        own_bot("pass", top="play = 3"): "is not a function",
        ":": "cannot be imported as MODULE:FUNCTION",
    }
    for bot, cause in causes.items():
        with pytest.raises(CommandError, match=f"The bot {bot} .*{cause}") as error:
            simulate("--bots", bot, "novice")
        assert error.value.returncode == 2


@pytest.mark.slow
def test_a_users_bot_plays_and_fails_on_two_processes_as_it_does_on_one(simulate, own_bot, tmp_path):
    def on_two(bot):
        command = ["manage.py", "simulate", "trading", "--bouts", "260", "--jobs", "2", "--json"]
        return subprocess.run(
            [sys.executable, *command, "--bots", bot, "random"],
            cwd=ROOT,
            env=os.environ | {"RINGSIDE_HOME": str(tmp_path / "home"), "PYTHONPATH": str(tmp_path)},
            capture_output=True,
            text=True,
            check=False,
        )

    sound, faulty = own_bot("return prompt.default"), own_bot("return {}['move']")
    alone = simulate("--bouts", "260", "--bots", sound, "random")
    assert json.loads(on_two(sound).stdout)["digest"] == alone["digest"]
    failed = on_two(faulty)
    assert failed.returncode == 1
    assert failed.stderr.startswith(f"The bot {faulty}, in seat 0, failed at move r1-e1 of bout 0/0.")
    assert "Traceback" not in failed.stderr
