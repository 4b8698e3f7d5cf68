"""A site that release 1 stored, upgraded and served by today's `ringside serve`."""

import json
import subprocess
import sys
from zipfile import ZipFile

import pytest

from games import transcript
from games.hosted import GAMES
from tests.compatibility.release import ADDITIONS, RELEASES, load
from tests.support import wait_until
from tests.support.remote import Caller
from tests.support.site import Site

pytestmark = pytest.mark.slow
RELEASE = RELEASES / "1"
STORED = load(RELEASE / "site.json.gz")
RESTORE_AS_IT_WAS = f"""
from django.core.management import call_command
from operations.backups import restoring
restoring.migrate_to_today = lambda: None
call_command("restore", {str(RELEASE / "site.zip")!r})
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("upgraded")) as site:
        site.succeed("shell", "-c", RESTORE_AS_IT_WAS)
        site.start()
        yield site


@pytest.fixture(scope="module")
def players(site):
    return [
        Caller(site, "owner", STORED["token"]),
        Caller(site, "opponent", site.succeed("token", "opponent")),
    ]


def play_defaults_to_the_end(bout_id, players):
    def is_over():
        for player in players * 20:
            bout = player.call(f"bouts/{bout_id}/")
            if bout["status"] != "live":
                return bout
            if prompt := bout["prompt"]:
                player.call(
                    f"bouts/{bout_id}/actions/", {"prompt": prompt["id"], "action": prompt["default"]}
                )
        return None

    return wait_until(is_over, seconds=150)


def assert_export_verifies(player, bout_id, digest):
    export = player.call(f"bouts/{bout_id}/export/")
    transcript.verify(export)
    assert export["digest"] == digest
    return export


def contents(backup):
    """Return a backup's migrations, and the checksum of each table and upload."""
    with ZipFile(backup) as archive:
        checksums = {each.filename: each.CRC for each in archive.infolist() if "/" in each.filename}
        return json.loads(archive.read("manifest.json"))["migrations"], checksums


def test_serve_first_saved_it_just_as_release_1_had_it(site):
    [copy] = (site.folder / "var/before-upgrades").iterdir()

    assert contents(copy) == contents(RELEASE / "site.zip")
    assert f"Saved {copy}." in site.output


def test_its_finished_bouts_export_with_the_digests_that_they_had(players):
    finished = [reply for reply in STORED["replies"].values() if reply.get("digest")]
    assert {bout["game"] for bout in finished} == set(GAMES)
    for bout in finished:
        assert_export_verifies(players[0], bout["id"], bout["digest"])


def test_its_live_bouts_finish_under_version_1_and_the_site_passes_audit(site, players):
    for bout_id in STORED["live_bouts"]:
        bout = play_defaults_to_the_end(bout_id, players)

        assert (bout["status"], bout["rules_version"]) == ("finished", 1)
        assert bout["result"]["ending"] != "forfeit"
        assert assert_export_verifies(players[0], bout_id, bout["digest"])["setup"]["version"] == 1
        assert "Rules version 1" in players[0].page(f"/bouts/{bout_id}/")
    assert json.loads(site.succeed("audit", "--json"))["problems"] == []


def test_its_fighter_has_number_one_of_their_card_and_a_starting_pack(players):
    first_issue = min(players[0].rows("cards/fighter-1/revisions/"), key=lambda revision: revision["number"])

    [copy] = players[0].rows("copies/?mine=true")

    assert (copy["card"], copy["serial"], copy["stamp_tier"]) == ("fighter-1", 1, first_issue["tier"])
    assert players[0].rows("packs/")[0]["kind"] == "starting"


def test_only_its_events_that_had_begun_are_of_version_1(players):
    events = [players[0].call(f"tournaments/{row['id']}/") for row in players[0].rows("tournaments/")]
    versions = {(event["status"], event["rules_version"]) for event in events}
    assert versions == {("running", 1), ("sign_up", None), ("check_in", None)}


def test_its_example_client_plays_a_bout_of_the_newest_version_unchanged(site, players):
    def start(player, *opponents):
        command = [sys.executable, ADDITIONS / "1" / "client.py", site.url, player.token, *opponents]
        return subprocess.Popen(command, stdout=subprocess.PIPE, text=True)

    # The second client accepts the first challenge that it finds, and the stored site has none for it.
    with start(players[0], "opponent") as challenger, start(players[1]) as opponent:
        try:
            outputs = [client.communicate(timeout=120)[0] for client in (challenger, opponent)]
        finally:
            challenger.kill()
            opponent.kill()

    bout = players[0].call(f"bouts/{players[0].rows('bouts/?mine=true')[0]['id']}/")
    assert (challenger.returncode, opponent.returncode) == (0, 0)
    assert (bout["status"], bout["rules_version"]) == ("finished", GAMES["trading"].versions[-1])
    assert outputs[0] == outputs[1]
    assert bout["result"]["ending"] in outputs[0]
    assert all(row["reason"] in outputs[0] for row in bout["scorecards"])
    assert_export_verifies(players[0], bout["id"], bout["digest"])
