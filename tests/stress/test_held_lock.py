"""Somebody holds one bout's row lock on PostgreSQL, and does not let go."""

import os
from datetime import timedelta

import pytest
from django.db import OperationalError, connection, transaction
from django.db.backends.signals import connection_created
from django.utils import timezone

from bouts import tasks
from bouts.live import clocks
from bouts.models import Bout, Pulse, Seat
from common.db import time_limits
from tests.support import leave_out
from tests.support.bouts import start_bout
from tests.support.memory_cap import capped, memory_cap
from tests.support.site import FROM_CHECKOUT, Site

pytestmark = pytest.mark.postgresql


@pytest.fixture(autouse=True)
def _needs_postgresql():
    if connection.vendor != "postgresql":
        leave_out("row locks need PostgreSQL, which `scripts/test --postgresql` starts if it is installed")


@pytest.fixture
def impatient(transactional_db):
    time_limits.limit_waits(time_limits.Limits("100ms", "60s"))
    connection.close()
    yield
    connection_created.disconnect(dispatch_uid=time_limits.__name__)
    connection.close()


@pytest.fixture
def holder(transactional_db):
    other = connection.copy()
    other.set_autocommit(False)
    yield other
    other.close()


@memory_cap(200)
def test_the_task_gives_up_and_the_sweep_has_the_bout_played_once_it_is_free(
    player, api, impatient, holder, monkeypatch
):
    bout = start_bout(player, game="fisto", bots=["novice"])
    program = api(player)
    program.raise_request_exception = False
    Bout.objects.update(due_at=bout.created_at)
    holder.cursor().execute("SELECT 1 FROM bouts_bout FOR UPDATE")

    with pytest.raises(OperationalError, match="lock timeout") as failure:
        tasks.advance_bout(bout.pk)
    assert not isinstance(failure.value.__context__, OperationalError), "Putting it off must not wait too"
    refusal = program.post(f"/api/v1/bouts/{bout.pk}/concede/")
    assert (refusal.status_code, refusal["Retry-After"]) == (503, "2")

    monkeypatch.setattr(tasks, "queue_after_commit", lambda task, pk: transaction.on_commit(lambda: task(pk)))
    tasks.sweep()
    holder.rollback()
    tasks.sweep()
    assert Bout.objects.get().due_at > bout.created_at


@pytest.mark.slow
@memory_cap(200)
def test_downtime_is_given_back_and_the_clocks_run_again_although_one_bout_is_locked(player, rival, holder):
    stuck, _ = (start_bout(player, rival, game="fisto") for _ in range(2))
    now = timezone.now()
    Pulse.objects.create(pk=1, at=now - timedelta(seconds=20))
    Seat.objects.update(deadline=now)
    holder.cursor().execute("SELECT 1 FROM bouts_bout WHERE id = %s FOR UPDATE", [stuck.pk])

    clocks.record_pulse(now)

    assert Pulse.objects.get().at == now
    assert {seat.deadline for seat in Seat.objects.all()} == {now + timedelta(seconds=20)}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("module", "own", "limits"),
    [("asgi", "", "10s 1min"), ("wsgi", "-c lock_timeout=3s", "3s 1min"), ("urls", "", "0 0")],
)
def test_a_web_process_has_limits_unless_the_operator_set_others_and_a_command_has_none(
    tmp_path, module, own, limits
):
    site = Site(tmp_path, capped(FROM_CHECKOUT, 800))
    site.environment |= {"DATABASE_URL": os.environ["DATABASE_URL"], "PGOPTIONS": own}
    ask = "SELECT current_setting('lock_timeout'), current_setting('statement_timeout')"
    code = f"import ringside.{module}; from common.db.plain_sql import select; print(*select({ask!r})[0])"

    assert site.succeed("shell", "-v0", "-c", code) == limits
