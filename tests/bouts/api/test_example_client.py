"""The example client in the manual plays a whole bout."""

import subprocess
import sys

from accounts.services.tokens import issue_token
from bouts.models import Bout
from tests.support.site import ROOT

CLIENT = ROOT / "docs" / "examples" / "client.py"


def test_the_manuals_client_challenges_another_account_and_plays_its_own_cards(
    front_server, worker, player, rival
):
    def start(user, *opponents):
        command = [sys.executable, CLIENT, front_server.url, issue_token(user), *opponents]
        return subprocess.Popen(command, stdout=subprocess.PIPE, text=True)

    with start(player, "rival") as challenger, start(rival) as opponent:
        try:
            outputs = [client.communicate(timeout=120)[0] for client in (challenger, opponent)]
        finally:
            challenger.kill()
            opponent.kill()

    bout = Bout.objects.get(status="finished")
    assert outputs[0] == outputs[1]
    assert bout.ending in outputs[0]
    assert outputs[0].count("\nRound ") == bout.scorecards.count()
    assert {row.action.get("attack") for row in bout.actions.filter(seat=0)} - {None, "basic-strike"}
