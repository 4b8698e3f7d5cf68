"""Processes and services die in the middle of an event."""

import os
import signal
import time
from contextlib import ExitStack
from datetime import datetime

import pytest

from tests.faults.followers import Follower
from tests.faults.league import League
from tests.support import wait_until
from tests.support.migrated import migrate
from tests.support.production import ProductionSite
from tests.support.remote import make_callers
from tests.support.services import PostgreSQL, Redis
from tests.support.site import Site

pytestmark = [pytest.mark.slow, pytest.mark.timeout(900)]
PLAYERS = ("ana", "ben", "cho")


class Faults:
    """The ways to break a site. Each method does no more to mend it afterwards than systemd would."""

    def __init__(self, site, host, guest):
        self.site, self.host, self.guest = site, host, guest
        self.path = f"bouts/{host.call('bouts/', {'opponents': [guest.name], 'clock_seconds': 600})['id']}/"
        guest.call(f"{self.path}join/", {})
        # A player's program and a spectator's page. There are several, so that each web process has some.
        self.followers = [
            Follower(site, path, caller)
            for path, caller in [(f"/api/v1/{self.path}stream/", host), (f"/{self.path}stream/", None)] * 3
        ]

    def check_that_streams_keep_up(self):
        version = self.host.call(self.path)["version"]
        for follower in self.followers:
            follower.reach(version)

    def kill_the_processes_of_a_worker(self):
        for pid in self.site.parts["bouts"].task_processes():
            os.kill(pid, signal.SIGKILL)

    def kill_the_worker_of_each_queue(self):
        for pid in self.site.parts["bouts"].children():
            os.kill(pid, signal.SIGKILL)

    def kill_a_worker_and_beat(self):
        parts = [self.site.parts["bouts"], self.site.parts["beat"]]
        for part in parts:
            part.stop(kill=True)
        for part in parts:
            part.launch()

    def kill_a_web_process(self):
        victim, survivor = self.site.web_processes()
        os.kill(victim, signal.SIGKILL)
        wait_until(lambda: set(self.site.web_processes()) - {victim, survivor})

    def kill_every_web_process(self):
        deadline = self._deadline()
        self.site.stop_web(kill=True)
        time.sleep(8)
        self.site.start_web()
        wait_until(lambda: self._deadline() > deadline)

    def flush_redis(self):
        """Empty Redis while the worker is paused, so that there are messages to lose."""
        workers = self.site.parts["bouts"].children()
        for pid in workers:
            os.kill(pid, signal.SIGSTOP)
        try:
            self._choose(self.host)
            wait_until(lambda: self.site.redis.client.llen("bouts") > 2)
            self.site.redis.flush()
        finally:
            for pid in workers:
                os.kill(pid, signal.SIGCONT)

    def kill_redis(self):
        self.site.redis.stop(kill=True)
        prompt = self._choose(self.guest)
        assert self.site.is_ready()
        self.check_that_streams_keep_up()
        self.site.redis.start()
        wait_until(lambda: (self.guest.call(self.path)["prompt"] or prompt)["id"] != prompt["id"])

    def crash_postgresql(self):
        self.site.postgresql.stop(kill=True)
        reply = self.host.attempt(self.path)
        assert (reply.status, reply.body["code"]) == (503, "unavailable")
        self.site.postgresql.start()

    def _deadline(self):
        return datetime.fromisoformat(self.host.call(self.path)["seats"][0]["deadline"])

    def _choose(self, player):
        prompt = player.call(self.path)["prompt"]
        choice = {"prompt": prompt["id"], "action": prompt["default"]}
        assert player.attempt(f"{self.path}actions/", choice).status == 202
        return prompt


def test_an_event_loses_nothing_as_each_part_of_a_production_site_fails_in_turn(tmp_path):
    with PostgreSQL() as postgresql, Redis() as redis, ProductionSite(tmp_path, postgresql, redis) as site:
        migrate(site)
        site.start()
        callers = make_callers(site, "host", "guest", *PLAYERS)
        faults = Faults(site, callers["host"], callers["guest"])
        league = League(callers["admin"], [callers[name] for name in PLAYERS])
        with league, ExitStack() as following:
            for follower in faults.followers:
                following.enter_context(follower)
            for fault in (
                faults.kill_the_processes_of_a_worker,
                faults.kill_the_worker_of_each_queue,
                faults.kill_a_web_process,
                faults.flush_redis,
                faults.kill_redis,
                faults.crash_postgresql,
                faults.kill_a_worker_and_beat,
                faults.kill_every_web_process,
            ):
                league.crowd.play_through(fault)
                faults.check_that_streams_keep_up()
            league.finish_and_check()
        site.succeed("audit")


def test_an_event_loses_nothing_when_the_embedded_server_is_killed(tmp_path):
    def kill_the_server():
        site.stop(kill=True)
        site.start()

    with Site(tmp_path) as site:
        migrate(site)
        site.start()
        callers = make_callers(site, *PLAYERS)
        league = League(callers["admin"], [callers[name] for name in PLAYERS])
        with league:
            league.crowd.play_through(kill_the_server)
            league.finish_and_check()
        site.succeed("audit")
