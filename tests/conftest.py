"""The fixtures that any test may use."""

import gc
from itertools import count
from pathlib import Path

import pytest
from django.core.cache import cache
from django.db import connection
from rest_framework.test import APIClient

from accounts.models import User
from accounts.services.tokens import issue_token
from bouts.models import Bout
from tests.support import PASSWORD, leave_out

pytest_plugins = [
    "tests.support.browser",
    "tests.support.database",
    "tests.support.front",
    "tests.support.selection",
    "tests.support.streams",
    "tests.support.worker",
]


def pytest_collection_finish():
    # All that was imported lives to the end, so the collector need not search it again and again.
    gc.freeze()


@pytest.fixture(autouse=True)
def _fresh_rate_limits():
    cache.clear()


@pytest.fixture(autouse=True)
def _work_done_aside_is_not_starved(monkeypatch):
    """The other test processes keep every core busy, and would leave one of low priority almost no time."""
    monkeypatch.setattr("common.background.NICENESS", 0)
    monkeypatch.setattr("common.capped.running.NICENESS", 0)
    monkeypatch.setattr("common.background.PROMPT_NICENESS", 0)


@pytest.fixture(autouse=True)
def _bouts_have_known_seeds(monkeypatch):
    seeds = (f"{number:064x}" for number in count(0xC0FFEE))
    monkeypatch.setitem(Bout._meta.get_field("seed").__dict__, "_get_default", lambda: next(seeds))


@pytest.fixture
def whole_statements(monkeypatch):
    """Stop Django splitting a bulk write at 999 values on SQLite, for a test that counts queries."""
    monkeypatch.setattr(connection.features, "max_query_params", 32_766)


@pytest.fixture(scope="session")
def shared_data():
    """The folder of real records, which is kept outside the repository."""
    folder = Path(__file__).resolve().parents[2] / "shared" / "data"
    if not folder.is_dir():
        leave_out("../shared/data is missing")
    return folder


@pytest.fixture
def make_user(db):
    def make(username, **fields):
        return User.objects.create_user(username, password=PASSWORD, **fields)

    return make


@pytest.fixture
def player(make_user):
    return make_user("player")


@pytest.fixture
def rival(make_user):
    return make_user("rival")


@pytest.fixture
def reviewer(make_user):
    return make_user("reviewer", is_staff=True)


@pytest.fixture
def administrator(make_user):
    return make_user("admin", is_staff=True, is_superuser=True)


@pytest.fixture
def api(db):
    """`api(user)` is a client with that user's token, and `api()` a stranger's."""

    def connect(user=None):
        return APIClient(headers={"Authorization": f"Token {issue_token(user)}"} if user else {})

    return connect
