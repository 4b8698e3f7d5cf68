"""The embedded Celery worker, which takes messages only during tests that ask for it."""

import threading
from collections import Counter

import pytest
from celery import current_app, signals

from operations.serving.embedded_workers import start_workers
from tests.support import wait_until


class Worker:
    def __init__(self):
        self.failures = []
        self._unfinished = Counter()
        self._lock = threading.Lock()

    def settle(self):
        """Wait until every task sent so far has ended, and raise the first that failed."""
        wait_until(lambda: not +self._unfinished)
        failures, self.failures = self.failures, []
        if failures:
            raise failures[0]

    def _count(self, task_id, change):
        with self._lock:
            self._unfinished[task_id] += change

    def sent(self, headers, **kwargs):
        self._count(headers["id"], 1)

    def ended(self, task_id, **kwargs):
        self._count(task_id, -1)

    def failed(self, exception, **kwargs):
        self.failures.append(exception)


@pytest.fixture(scope="session")
def _running_worker():
    worker = Worker()
    signals.before_task_publish.connect(worker.sent)
    signals.task_postrun.connect(worker.ended)
    signals.task_failure.connect(worker.failed)
    start_workers()
    return worker


@pytest.fixture(autouse=True)
def _messages_are_lost_without_a_worker(request, monkeypatch):
    if "worker" not in request.fixturenames:
        monkeypatch.setattr(current_app._get_current_object(), "send_task", lambda *args, **kwargs: None)


@pytest.fixture
def worker(transactional_db, _running_worker):
    yield _running_worker
    _running_worker.settle()
