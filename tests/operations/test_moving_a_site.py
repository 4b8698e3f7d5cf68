"""Backup and restore as real processes, between real databases."""

import json
import re
import threading
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from http.cookiejar import CookieJar
from urllib.parse import urlencode

import pytest

from tests.support import wait_until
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


def rows_of(site):
    return json.loads(succeed(site, "shell", "-v0", "-c", "from tests.support.tables import show; show()"))


class Player:
    def __init__(self, site):
        self.site, self.token = site, succeed(site, "token", "player")
        self.browser = urllib.request.build_opener(urllib.request.HTTPCookieProcessor(CookieJar()))
        csrf = re.search(r'csrfmiddlewaretoken" value="(\w+)', self.page("/accounts/login/"))[1]
        form = {"login": "player", "password": site.password, "csrfmiddlewaretoken": csrf}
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


@pytest.mark.slow
@pytest.mark.timeout(600)
def test_a_busy_site_moves_to_postgresql_and_back_and_its_live_bouts_go_on(tmp_path):
    stop = threading.Event()

    def keep_playing():
        moves = 0
        while not stop.is_set():
            bout = player.start("trading")
            while not stop.wait(0.1) and player.move(bout):
                moves += 1
        return moves

    with site_in(tmp_path / "first") as first, ThreadPoolExecutor() as pool:
        first.start("--demo")
        player = Player(first)
        live = [player.start(game) for game in ("trading", "fightcard", "fisto")]
        assert all(map(player.move, live))
        playing = pool.submit(keep_playing)
        try:
            succeed(first, "backup", tmp_path / "busy.zip")
            succeed(first, "audit")
        finally:
            stop.set()
        assert playing.result() > 0

    with PostgreSQL(durable=False) as postgresql, ThreadPoolExecutor() as pool:
        same = site_in(tmp_path / "same")
        moved = site_in(tmp_path / "moved", DATABASE_URL=postgresql.create_database())
        list(pool.map(lambda site: succeed(site, "restore", tmp_path / "busy.zip"), (same, moved)))
        on_sqlite, on_postgresql = pool.map(rows_of, (same, moved))
        assert on_sqlite == on_postgresql
        assert len(on_sqlite["registry.RecordEntry"]) > 1000

        with moved:
            moved.start()
            player.site = moved
            assert "Log out" in player.page("/account/")
            while player.move(live[0]):
                pass
            assert all(map(player.move, live[1:]))
            assert player.start("trading") > max(live)
        succeed(moved, "backup", tmp_path / "moved.zip")
        back = site_in(tmp_path / "back")
        auditing = pool.submit(succeed, moved, "audit")
        succeed(back, "restore", tmp_path / "moved.zip")
        on_sqlite, on_postgresql = pool.map(rows_of, (back, moved))
        assert on_sqlite == on_postgresql
        auditing.result()
