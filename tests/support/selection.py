"""The marks by which `scripts/test` chooses tests, and the order in which they run."""

import os
from collections import defaultdict
from itertools import islice

import pytest

_MARKS = {
    "slow": "too long for every run, so it runs only with --slow or CI=true",
    "database": "uses the test database; set automatically",
    "sqlite": "CI runs it on SQLite, and not on PostgreSQL",
    "postgresql": "CI runs it on PostgreSQL, and not on SQLite",
    "both_databases": "CI runs it on SQLite and on PostgreSQL",
    "ci_sqlite": "in CI's run on SQLite; set automatically",
    "ci_postgresql": "in CI's run on PostgreSQL; set automatically",
}
_DATABASE_FIXTURES = {"db", "transactional_db", "live_server"}
# These apps leave their SQL to the ORM, and PostgreSQL is the stricter judge of what that writes.
_ON_POSTGRESQL_ALONE = {"binders", "campaign", "decks", "moderation", "registry", "tournaments", "webhooks"}


def pytest_addoption(parser):
    parser.addoption("--slow", action="store_true", help="Run the tests marked slow, as CI=true does.")


def pytest_configure(config):
    for name, meaning in _MARKS.items():
        config.addinivalue_line("markers", f"{name}: {meaning}")
    config.pluginmanager.register(_LongestFirst())


def runs_slow(config):
    return config.getoption("--slow") or os.environ.get("CI") == "true"


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    for item in items:
        if _DATABASE_FIXTURES.intersection(item.fixturenames) or item.get_closest_marker("django_db"):
            item.add_marker("database")
        for database in databases_in_ci(item):
            item.add_marker(f"ci_{database}")
        if item.get_closest_marker("slow") and not runs_slow(config):
            item.add_marker(pytest.mark.skip("left out: slow; pass --slow or set CI=true"))


def databases_in_ci(item):
    """Name the runs of CI that have this test. There is always at least one.

    An ordinary database test runs on PostgreSQL, and on SQLite too if its app has SQL of its own. One that
    drives a browser, or is slow, adds little SQL to what the others run, so it runs on SQLite alone unless a
    mark says otherwise.
    """
    marks = {mark.name for mark in item.iter_markers()}
    folder = item.nodeid.removeprefix("tests/").partition("/")[0]
    if folder == "races" or "postgresql" in marks:
        return ["postgresql"]
    if "both_databases" in marks:
        return ["sqlite", "postgresql"]
    if "database" not in marks or marks & {"sqlite", "slow"} or "browser" in item.fixturenames:
        return ["sqlite"]
    return ["postgresql"] if folder in _ON_POSTGRESQL_ALONE else ["sqlite", "postgresql"]


class _LongestFirst:
    """Gives each worker a share of the slow tests to start with, so that the run ends on quick ones.

    Each worker is first handed an equal stretch of the list, and one that runs out takes from another's end.
    """

    @pytest.hookimpl(wrapper=True)
    def pytest_collection_modifyitems(self, config, items):
        yield
        if not runs_slow(config):
            return
        workers = getattr(config, "workerinput", {}).get("workercount", 1)
        by_file = defaultdict(list)
        for item in items:
            by_file[item.path].append(item)
        slow = [item for item in items if item.get_closest_marker("slow")]
        # A file stays whole, since its tests may share a site.
        long_files = dict.fromkeys(item.path for item in sorted(slow, key=_own_time_limit, reverse=True))
        quick = (item for item in items if item.path not in long_files)
        ordered = []
        for worker in range(workers):
            share = [item for path in list(long_files)[worker::workers] for item in by_file[path]]
            size = (len(items) - len(ordered)) // (workers - worker)
            ordered += [*share, *islice(quick, max(size - len(share), 0))]
        items[:] = [*ordered, *quick]


def _own_time_limit(item):
    mark = item.get_closest_marker("timeout")
    return mark.args[0] if mark else 0
