"""Makes a busy site with release 1's own code, upgrades it as the manual says, and then goes back.

It takes minutes and needs the repository's history, so it runs only when named:
`pytest tests/compatibility/rehearse_upgrade.py`.
"""

import json
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from benchmarks.release_one import release_one
from tests.compatibility.finishing import enter_results, finish_at_the_desk
from tests.compatibility.release import GAMES
from tests.support import PASSWORD, wait_until
from tests.support.production import ProductionSite
from tests.support.remote import Caller
from tests.support.ring import answer
from tests.support.services import PostgreSQL, Redis
from tests.support.site import FROM_CHECKOUT, Site

pytestmark = pytest.mark.timeout(900)
MAKE_ACCOUNTS = f"""
from accounts.models import User
User.objects.create_superuser("admin", password={PASSWORD!r})
for name in ("red", "blue"):
    User.objects.create_user(name, password={PASSWORD!r})
"""


@pytest.fixture(params=["sqlite", "postgresql"])
def site(request, tmp_path):
    """A running site of release 1: one process on SQLite, or four on PostgreSQL and Redis."""
    with ExitStack() as stack:
        enter = stack.enter_context
        if request.param == "sqlite":
            site = Site(tmp_path)
        else:
            site = ProductionSite(tmp_path, enter(PostgreSQL(durable=False)), enter(Redis()), web=1, bouts=1)
        site.command = enter(release_one())
        site.environment["RINGSIDE_URL"] = site.url
        enter(site).start()
        yield site


class Evening:
    """A live bout of each game, an online event, an event in person and imports, all half done."""

    def __init__(self, site):
        site.succeed("shell", "-c", MAKE_ACCOUNTS)
        self.admin, *self.players = (
            Caller(site, name, site.succeed("token", name)) for name in ("admin", "red", "blue")
        )
        self.bouts = [self._start_bout(game) for game in GAMES]
        self.online, self.in_person = self._start_online_event(), self._start_event_in_person()
        self.imports = [self.upload("Ivo Marsh")]
        wait_until(lambda: self.admin.call(self.imports[0])["status"] == "ready")
        wait_until(lambda: len(self.live()) == len(GAMES) + 1)
        for _ in range(3):
            wait_until(self.play_defaults)

    def _start_bout(self, game):
        red, blue = self.players
        bout = red.call("bouts/", {"game": game, "opponents": ["blue"], "clock_seconds": 600})
        blue.call(f"bouts/{bout['id']}/join/", {})
        return f"bouts/{bout['id']}/"

    def _start_online_event(self):
        settings = {"name": "Night Cup", "mode": "online", "format": "round_robin", "clock_seconds": 600}
        path = f"tournaments/{self.admin.call('tournaments/', settings)['id']}/"
        for player in self.players:
            player.call(f"{path}join/", {})
        self.admin.call(f"{path}bots/", {"bot": "random"})
        self.admin.call(f"{path}start/", {})
        return path

    def _start_event_in_person(self):
        settings = {"name": "Hall Open", "mode": "table", "format": "swiss", "rounds": 3, "cut": 4}
        event = self.admin.call("tournaments/", settings)["id"]
        self.admin.call(f"tournaments/{event}/guests/", {"text": "\n".join(f"Guest {n}" for n in range(9))})
        for step in ("start", "publish"):
            self.admin.call(f"tournaments/{event}/{step}/", {})
        enter_results(self.admin.call, event, most=2)
        return event

    def upload(self, opponent):
        text = f"date,fighter,opponent,result\n2020-01-01,Mara Quill,{opponent},win\n"
        return f"imports/{self.admin.call('imports/', {'text': text, 'discipline': 'boxing'})['id']}/"

    def live(self):
        return {bout["id"] for bout in self.admin.rows("bouts/?status=live")}

    def play_defaults(self, players=None):
        """Answer each prompt that waits for these players, or for both, and return how many there were."""
        answered = 0
        for player in players or self.players:
            for bout in player.rows("bouts/?status=live&to_move=true"):
                if prompt := player.call(f"bouts/{bout['id']}/")["prompt"]:
                    choice = {"prompt": prompt["id"], "action": prompt["default"]}
                    player.call(f"bouts/{bout['id']}/actions/", choice)
                    answered += 1
        return answered

    def finish(self):
        def is_over():
            while self.play_defaults():
                pass
            return not self.live() and self.admin.call(self.online)["status"] == "finished"

        wait_until(is_over, seconds=600)
        assert finish_at_the_desk(self.admin.call, self.in_person)["status"] == "finished"
        for path in self.imports:
            assert self._import(path)["report"]["added"] == 1

    def _import(self, path):
        wait_until(lambda: self.admin.call(path)["status"] == "ready")
        self.admin.call(f"{path}confirm/", {})
        return wait_until(lambda: (job := self.admin.call(path))["status"] == "done" and job)


def test_a_busy_site_is_upgraded_finishes_everything_and_can_go_back(site, visit):
    released, in_production, evening = site.command, isinstance(site, ProductionSite), Evening(site)
    page = visit(site.url, "red", password=PASSWORD, path=f"/{evening.bouts[0]}")
    visit.allow("net::ERR_", "htmx:(afterRequest|sendError)")  # It polls while the site is down.
    expect(page.locator("form[data-prompt]")).to_be_visible()
    if in_production:
        # This one's message is still in Redis when the new worker starts.
        site.parts["background"].stop()
        evening.imports.append(evening.upload("Odile Varga"))
    live_before = evening.live()

    site.stop()
    site.command = FROM_CHECKOUT
    if in_production:
        site.succeed("backup", site.folder / "before.zip")
    site.start()

    assert evening.live() == live_before
    # The page loads itself again. It must then have today's scripts, or it would never see the reveal.
    expect(page.locator("script[src*='stream.js']")).to_be_attached()
    page.wait_for_load_state()
    expect(page.locator(".username")).to_contain_text("red")
    evening.play_defaults(evening.players[1:])
    answer(page)
    evening.finish()
    expect(page.locator(".verdict")).to_be_visible()
    for bout in evening.admin.rows("bouts/"):
        assert (bout["status"], bout["rules_version"]) == ("finished", 1)
        assert bout["result"]["ending"] != "forfeit"
    site.succeed("doctor")
    assert json.loads(site.succeed("audit", "--json"))["problems"] == []
    assert not any("Traceback" in log.read_text() for log in site.folder.glob("*output"))

    page.close()
    site.stop()
    [copy] = site.folder.glob("before.zip" if in_production else "var/before-upgrades/*")
    site.command = released
    site.environment["RINGSIDE_HOME"] = str(site.folder / "back")
    if in_production:
        site.environment["DATABASE_URL"] = site.postgresql.create_database()
        site.redis.flush()
    site.succeed("restore", copy)
    site.start()

    assert evening.live() == live_before
    assert wait_until(evening.play_defaults)
    site.succeed("audit")
