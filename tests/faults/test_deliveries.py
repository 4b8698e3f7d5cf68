"""A production site on which every task is delivered twice."""

import json
import re
import threading
import uuid
from collections import Counter
from contextlib import contextmanager

import psycopg
import pytest
import redis

from operations.serving.worker_processes import QUEUES
from tests.faults.league import League
from tests.support import wait_until
from tests.support.migrated import migrate
from tests.support.production import ProductionSite
from tests.support.remote import make_callers
from tests.support.services import PostgreSQL, Redis

pytestmark = [pytest.mark.slow, pytest.mark.timeout(900)]
PLAYERS = ("ana", "ben", "cho")


@contextmanager
def delivering_twice(site):
    """Copy each message twice into a second Redis database, which the workers read, and count by task."""
    site.environment["CELERY_BROKER_READ_URL"] = site.redis.url.removesuffix("/0") + "/1"
    inbox, outbox = site.redis.client, redis.Redis.from_url(site.environment["CELERY_BROKER_READ_URL"])
    doubled, ending = Counter(), threading.Event()

    def relay():
        while not ending.is_set():
            if taken := inbox.brpop(list(QUEUES), timeout=1):
                queue, message = taken[0], json.loads(taken[1])
                for _ in range(2):
                    message["properties"]["delivery_tag"] = str(uuid.uuid4())
                    outbox.lpush(queue, json.dumps(message))
                doubled[message["headers"]["task"]] += 1

    thread = threading.Thread(target=relay)
    thread.start()
    try:
        yield doubled
    finally:
        ending.set()
        thread.join()


def damage(site, bout_id):
    """Give a bout an action that the rules refuse, so its task fails."""
    with psycopg.connect(site.database_url) as database:
        database.execute("UPDATE bouts_bout SET due_at = now() WHERE id = %s", [bout_id])
        database.execute(
            "INSERT INTO bouts_action (bout_id, number, seat, kind, prompt, at)"
            " VALUES (%s, 999, 0, 'choice', 'never-asked', now())",
            [bout_id],
        )


def repair(site, bout_id):
    with psycopg.connect(site.database_url) as database:
        database.execute("DELETE FROM bouts_action WHERE bout_id = %s AND number = 999", [bout_id])


def first_in_the_admin(admin):
    """Return the id and the count of failures of the first bout in the admin's list."""
    page = admin.page("/admin/bouts/bout/")
    return tuple(int(re.search(rf'field-{name}">(?:<a[^>]*>)?(\d+)', page)[1]) for name in ("id", "failures"))


def test_tasks_that_come_twice_count_once_and_a_failing_bout_holds_up_nothing(tmp_path):
    with (
        PostgreSQL() as postgresql,
        Redis() as broker,
        ProductionSite(tmp_path, postgresql, broker, web=1, background=2) as site,
        delivering_twice(site) as doubled,
    ):
        migrate(site)
        site.start()
        callers = make_callers(site, "unlucky", *PLAYERS)
        admin, unlucky = callers["admin"], callers["unlucky"]
        admin.log_in()
        broken = unlucky.call("bouts/", {"bots": ["random"]})["id"]
        damage(site, broken)

        league = League(admin, [callers[name] for name in PLAYERS])
        deck = unlucky.call("decks/", {"name": "Judo", "starter": "judo"})["id"]
        trial = {"deck": deck, "rule_sets": ["mma"], "bouts": 100}
        lab = f"lab-runs/{unlucky.call('lab-runs/', trial)['id']}/"
        with league:
            league.finish_and_check()
        wait_until(lambda: unlucky.call(lab)["status"] != "running", seconds=300)

        run = unlucky.call(lab)
        counted = sum(run["results"]["win_rate"][outcome] for outcome in ("wins", "draws", "losses"))
        assert (run["status"], run["played"], counted) == ("finished", 100, 100)
        assert doubled["bouts.tasks.advance_bout"] >= len(league.crowd.acknowledged) // 2  # One an exchange.
        assert {"tournaments.tasks.advance_event", "decks.tasks.play_lab_chunk"} <= doubled.keys()
        leader, failures = first_in_the_admin(admin)
        assert leader == broken
        assert failures > 1

        repair(site, broken)
        unlucky.call(f"bouts/{broken}/concede/", {})
        wait_until(lambda: unlucky.call(f"bouts/{broken}/")["status"] == "finished")
        assert first_in_the_admin(admin)[1] == 0
        site.succeed("audit")
