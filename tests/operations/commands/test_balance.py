"""What `ringside balance` prints, and its exit status."""

import json
from functools import partial

import pytest
from django.core.management import call_command

from games.trading.balance import careers, search
from games.trading.balance.targets import master_targets
from games.trading.cards.people import career_cards
from operations.management.commands import balance


@pytest.mark.slow
def test_a_miss_exits_with_one_and_still_reports_every_target(capsys, monkeypatch):
    monkeypatch.setitem(balance._TOPICS, "trading.master", partial(master_targets, work=1))
    for module in (careers, search):
        monkeypatch.setattr(module, "career_cards", lambda *args: career_cards(*args)[:3])
    monkeypatch.setattr(search, "STEPS", 2)
    # Two bouts a pairing cannot put every figure in range.
    with pytest.raises(SystemExit, match="1"):
        call_command("balance", "--bouts", "1", "--jobs", "1", "--json")
    output = capsys.readouterr()
    report = json.loads(output.out)
    targets = report["targets"]
    assert len({target["name"] for target in targets}) == len(targets) == 81 + 19 + 12
    assert all(each["met"] == (each["low"] <= each["value"] <= each["high"]) for each in targets)
    assert "Technique" in targets[80]["deck"]
    assert f"{report['bouts']}/{report['bouts']}" in output.err


def test_the_table_puts_each_target_beside_its_measurement(capsys, monkeypatch):
    # Only the first two have margins that 20 bouts can show.
    bots = balance._TOPICS["trading.bots"]
    monkeypatch.setitem(balance._TOPICS, "trading.bots", lambda *sizes: bots(*sizes)[:2])
    call_command("balance", "--bouts", "20", "--jobs", "1", "--only", "trading.bots")
    heading, expert, novice, *_, summary = capsys.readouterr().out.splitlines()
    assert heading.split()[0] == "Target"
    assert expert.split()[:6] == ["Expert", "against", "novice", "60", "to", "100"]
    assert novice.endswith("met")
    assert summary == "2 of 2 targets met, in 40 bouts."
