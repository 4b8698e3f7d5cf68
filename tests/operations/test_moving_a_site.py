"""Backup and restore as real processes, between real databases."""

import json
import re
import shutil
import urllib.request
from concurrent.futures import ThreadPoolExecutor, wait
from copy import copy
from http.cookiejar import CookieJar
from urllib.parse import urlencode

import pytest

from tests.support import PASSWORD, wait_until
from tests.support.services import PostgreSQL
from tests.support.site import Site


def site_in(folder, **environment):
    folder.mkdir()
    site = Site(folder)
    site.environment |= environment
    return site


def succeed(site, *arguments):
    ran = site.run(*arguments)
    assert ran.returncode == 0, ran.stdout + ran.stderr
    return ran.stdout.strip()


def call_in(site, module, function):
    return succeed(site, "shell", "-v0", "-c", f"from tests.support import {module}; {module}.{function}()")


def contents_of(site):
    uploads = {path.name: path.read_bytes() for path in site.folder.glob("var/uploads/*/*")}
    return json.loads(call_in(site, "tables", "show")) | {"uploads": uploads}


class Player:
    def __init__(self, site, token):
        self.site, self.token = site, token
        self.browser = urllib.request.build_opener(urllib.request.HTTPCookieProcessor(CookieJar()))
        csrf = re.search(r'csrfmiddlewaretoken" value="(\w+)', self.page("/accounts/login/"))[1]
        form = {"login": "player", "password": PASSWORD, "csrfmiddlewaretoken": csrf}
        self.page("/accounts/login/", urlencode(form).encode())

    def page(self, path, form=None):
        with self.browser.open(self.site.url + path, form) as reply:
            return reply.read().decode()

    def call(self, path, body=None):
        headers = {"Authorization": f"Token {self.token}", "Content-Type": "application/json"}
        data = None if body is None else json.dumps(body).encode()
        request = urllib.request.Request(f"{self.site.url}/api/v1/{path}", data, headers)
        with urllib.request.urlopen(request) as reply:
            return json.load(reply)

    def start(self, game):
        return self.call("bouts/", {"game": game, "bots": ["random"]})["id"]

    def move(self, bout):
        """False once the bout is over."""

        def when_asked():
            state = self.call(f"bouts/{bout}/")
            return (state["prompt"] or state["status"] == "finished") and state

        if prompt := wait_until(when_asked)["prompt"]:
            self.call(f"bouts/{bout}/actions/", {"prompt": prompt["id"], "action": prompt["default"]})
        return bool(prompt)


def back_up_while_playing(site, player, file, pool):
    """Gives a bout of each game that is live in the backup."""
    live = [player.start(game) for game in ("trading", "fightcard", "fisto")]
    assert all(map(player.move, live))
    commands = [pool.submit(succeed, site, "backup", file), pool.submit(succeed, site, "audit")]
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
    succeed(site, "audit")


@pytest.mark.slow
@pytest.mark.timeout(900)
def test_a_busy_site_moves_to_postgresql_and_back_and_its_live_bouts_go_on(tmp_path):
    first, same, back = (site_in(tmp_path / name) for name in ("first", "same", "back"))
    with PostgreSQL(durable=False) as postgresql, ThreadPoolExecutor() as pool:
        moved = site_in(tmp_path / "moved", DATABASE_URL=postgresql.create_database())
        list(pool.map(lambda site: succeed(site, "migrate"), (first, moved)))
        for site in (same, back):
            shutil.copytree(first.folder / "var", site.folder / "var")
        token = call_in(first, "small_site", "fill")
        with first:
            first.start()
            player = Player(first, token)
            live = back_up_while_playing(first, player, tmp_path / "busy.zip", pool)

        list(pool.map(lambda site: succeed(site, "restore", tmp_path / "busy.zip"), (same, moved)))
        on_sqlite, on_postgresql = pool.map(contents_of, (same, moved))
        assert on_sqlite == on_postgresql
        assert len(on_sqlite["bouts.Bout"]) > 4
        assert len(on_sqlite["uploads"]) == 1
        list(pool.map(lambda site: play_on(site, player, live), (same, moved)))

        succeed(moved, "backup", tmp_path / "moved.zip")
        on_postgresql = pool.submit(contents_of, moved)
        succeed(back, "restore", tmp_path / "moved.zip")
        assert contents_of(back) == on_postgresql.result()
