"""Webhooks on a production site whose worker is killed, to a receiver that refuses, hangs and recovers."""

from datetime import datetime, timedelta
from pathlib import Path

import psycopg
import pytest

from tests.support import wait_until
from tests.support.migrated import migrate
from tests.support.production import ProductionSite
from tests.support.receiver import Receiver, answering, hanging
from tests.support.remote import make_callers
from tests.support.services import PostgreSQL, Redis

pytestmark = [pytest.mark.slow, pytest.mark.timeout(600)]


def finish_a_bout(caller):
    bout = caller.call("bouts/", {"bots": ["random"]})["id"]
    caller.call(f"bouts/{bout}/concede/", {})
    wait_until(lambda: caller.call(f"bouts/{bout}/")["status"] == "finished")
    return bout


def kill(worker):
    processes = worker.children()
    worker.stop(kill=True)
    wait_until(lambda: not any(map(is_running, processes)))


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False


def skip_ahead(site, *, claims):
    """Spare the test the dead worker's claim, and the waits after the first."""
    with psycopg.connect(site.database_url) as database:
        if claims:
            database.execute("UPDATE webhooks_webhook SET busy_until = busy_until - interval '10 minutes'")
        database.execute("UPDATE webhooks_delivery SET due_at = due_at - interval '10 minutes'")


def test_every_event_arrives_under_one_id_whatever_befalls_the_worker_and_the_receiver(tmp_path):
    with (
        PostgreSQL() as postgresql,
        Redis() as broker,
        ProductionSite(tmp_path, postgresql, broker, web=1, bouts=1) as site,
        Receiver() as receiver,
    ):
        site.environment["WEBHOOK_ALLOWED_NETWORKS"] = "127.0.0.1/32"
        migrate(site)
        site.start()
        ana, worker = make_callers(site, "ana")["ana"], site.parts["background"]
        webhook = ana.call("webhooks/", {"url": receiver.url, "events": ["bout.finished"]})

        def deliveries():
            return ana.rows(f"webhooks/{webhook['id']}/deliveries/")[::-1]

        # A bout is committed while the worker is dead, and the broker loses the message about it.
        kill(worker)
        bouts = [finish_a_bout(ana)]
        broker.client.delete("webhooks")
        assert [each["attempts"] for each in deliveries()] == [[]]
        worker.start()
        [refused, *_later] = wait_until(lambda: deliveries()[0]["attempts"])
        assert refused["outcome"] == "no_connection"

        # The retry meets a receiver that hangs, and the worker is killed in mid-request.
        receiver.behave = hanging
        receiver.listen()
        wait_until(lambda: receiver.requests)
        retried_at = int(receiver.requests[0].headers["webhook-timestamp"])
        assert retried_at < (datetime.fromisoformat(refused["at"]) + timedelta(seconds=30)).timestamp()
        kill(worker)
        bouts.append(finish_a_bout(ana))

        # The next worker meets it still hanging, and has to give up by itself. Play goes on meanwhile.
        skip_ahead(site, claims=True)
        hung = len(receiver.requests)
        worker.start()
        wait_until(lambda: len(receiver.requests) > hung)
        receiver.behave = answering(204)
        bouts.append(finish_a_bout(ana))
        wait_until(lambda: "timed_out" in str(deliveries()))
        skip_ahead(site, claims=False)
        wait_until(lambda: {each["status"] for each in deliveries()} == {"delivered"})

        told = [body["data"]["bout"]["id"] for body in receiver.verified(webhook["secret"])]
        ids = [each["message_id"] for each in deliveries()]
        assert set(zip(told, receiver.ids, strict=True)) == set(zip(bouts, ids, strict=True))
        assert len(told) > len(bouts)
