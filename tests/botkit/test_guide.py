"""The guide's bot and commands, as they are printed, from an empty folder to a win on a site."""

import os
import re
import subprocess
import sys
from pathlib import Path
from textwrap import dedent

import pytest

from bouts.models import Seat
from tests.support.site import ROOT, Site

GUIDE = (ROOT / "docs/guides/writing-a-bot.md").read_text()


@pytest.mark.slow
def test_the_guide_leads_from_ten_lines_to_a_first_win_online(front_server, worker, client, player, tmp_path):
    bot, offline, online = map(dedent, re.findall(r"```\w+\n(.*?) *```", GUIDE, re.DOTALL))
    (tmp_path / "mybot.py").write_text(bot)
    environment = Site(tmp_path).environment
    environment["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{environment['PATH']}"

    def run(commands):
        ran = subprocess.run(
            commands, shell=True, cwd=tmp_path, env=environment, capture_output=True, text=True
        )
        assert ran.returncode == 0, ran.stderr
        return ran

    assert len(bot.splitlines()) == 10
    assert 65 <= int(re.search(r"mybot:choose\) +(\d+)", run(offline).stdout)[1]) <= 85

    client.force_login(player)
    client.post("/account/bot/")
    token = re.search(
        r'data-copy="(\w+)"', client.post("/account/tokens/", {"name": "Bot", "scopes": "play"}).text
    )[1]
    ran = run(online.replace("YOUR_TOKEN", token).replace("https://cards.example.org", front_server.url))

    seats = Seat.objects.filter(user=player, bout__status="finished")
    wins = [seat for seat in seats if seat.bout.ranking[0] == [seat.number]]
    assert (len(seats), bool(wins)) == (3, True)
    assert ran.stdout.startswith(f"Won {len(wins)}, ")
    assert f"/bouts/{wins[0].bout_id}/" in ran.stderr
    assert {path.name for path in tmp_path.iterdir()} <= {"mybot.py", "__pycache__"}
