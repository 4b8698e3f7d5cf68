import os
import threading

import pytest
from celery import shared_task
from django.db import transaction
from django.utils.translation import gettext

from common import background
from common.background import NICENESS, queue_after_commit, run_aside

ran_in = []


@shared_task
def note_thread(label):
    ran_in.append((label, threading.current_thread()))


def test_a_task_runs_on_the_worker_only_if_its_transaction_commits(worker):
    ran_in.clear()
    with transaction.atomic():
        queue_after_commit(note_thread, "undone")
        transaction.set_rollback(True)
    with transaction.atomic():
        queue_after_commit(note_thread, "committed")
    worker.settle()

    [(label, thread)] = ran_in
    assert label == "committed"
    assert thread is not threading.current_thread()


@pytest.mark.slow
def test_heavy_work_runs_in_another_process_at_the_lowest_priority():
    # The tests' usual processes have normal priority, so this one starts its own.
    with background._side_processes.__wrapped__(NICENESS) as processes:
        assert processes.submit(os.nice, 0).result() == 19
    assert run_aside(os.getpid) != os.getpid()


def test_work_that_runs_aside_can_translate():
    assert run_aside(gettext, "Round") == "Round"
