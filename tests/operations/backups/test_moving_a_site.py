"""Backup and restore as real processes, between real databases."""

import json
from concurrent.futures import ThreadPoolExecutor, wait
from copy import copy

import pytest

from tests.support import wait_until
from tests.support.migrated import migrate
from tests.support.remote import Caller
from tests.support.services import PostgreSQL
from tests.support.site import Site


def site_in(folder, **environment):
    folder.mkdir()
    site = Site(folder)
    site.environment |= environment
    return site


def call_in(site, module, function):
    return site.succeed("shell", "-v0", "-c", f"from tests.support import {module}; {module}.{function}()")


def contents_of(site):
    uploads = {path.name: path.read_bytes() for path in site.folder.glob("var/uploads/*/*")}
    return json.loads(call_in(site, "tables", "show")) | {"uploads": uploads}


class Player(Caller):
    def start(self, game):
        return self.call_once("bouts/", {"game": game, "bots": ["random"]})["id"]

    def move(self, bout):
        """Make the default choice when asked. Return False once the bout is over."""

        def when_asked():
            state = self.call_once(f"bouts/{bout}/")
            return (state["prompt"] or state["status"] == "finished") and state

        if prompt := wait_until(when_asked)["prompt"]:
            self.call_once(f"bouts/{bout}/actions/", {"prompt": prompt["id"], "action": prompt["default"]})
        return bool(prompt)


def back_up_while_playing(site, player, file, pool):
    """Back up and audit the site amid play. Return a bout of each game that is live in the backup."""
    live = [player.start(game) for game in ("trading", "fightcard", "fisto")]
    assert all(map(player.move, live))
    commands = [pool.submit(site.succeed, "backup", file), pool.submit(site.succeed, "audit")]
    while not all(command.done() for command in commands):
        bout = player.start("trading")
        while wait(commands, timeout=0.1).not_done and player.move(bout):
            pass
    for command in commands:
        command.result()
    return live


def play_on(site, player, live):
    player = copy(player)
    player.site = site
    with site:
        site.start()
        assert "Log out" in player.page("/account/")
        while player.move(live[0]):
            pass
        assert all(map(player.move, live[1:]))
        assert player.start("trading") > max(live)
    site.succeed("audit")


@pytest.mark.slow
@pytest.mark.timeout(900)
def test_a_busy_site_moves_to_postgresql_and_back_and_its_live_bouts_go_on(tmp_path):
    first, same, back = (site_in(tmp_path / name) for name in ("first", "same", "back"))
    with PostgreSQL(durable=False) as postgresql, ThreadPoolExecutor() as pool:
        moved = site_in(tmp_path / "moved", DATABASE_URL=postgresql.create_database())
        for site in (first, same, moved, back):
            migrate(site)
        token = call_in(first, "small_site", "fill")
        with first:
            first.start()
            player = Player(first, "player", token)
            player.log_in()
            live = back_up_while_playing(first, player, tmp_path / "busy.zip", pool)

        list(pool.map(lambda site: site.succeed("restore", tmp_path / "busy.zip"), (same, moved)))
        on_sqlite, on_postgresql = pool.map(contents_of, (same, moved))
        assert on_sqlite == on_postgresql
        assert len(on_sqlite["bouts.Bout"]) > 4
        assert len(on_sqlite["uploads"]) == 1
        play_on(moved, player, live)

        moved.succeed("backup", tmp_path / "moved.zip")
        on_postgresql = pool.submit(contents_of, moved)
        back.succeed("restore", tmp_path / "moved.zip")
        assert contents_of(back) == on_postgresql.result()
