"""The marks by which `scripts/test` chooses tests."""

import os

import pytest

_DATABASE_FIXTURES = {"db", "transactional_db", "live_server"}


def pytest_addoption(parser):
    parser.addoption("--slow", action="store_true", help="Run the tests marked slow, as CI=true does.")


def pytest_configure(config):
    config.addinivalue_line("markers", "slow: too long for every run, so it runs only with --slow or CI=true")
    config.addinivalue_line("markers", "database: uses the test database; set automatically")
    config.pluginmanager.register(_LongestFirst())


def runs_slow(config):
    return config.getoption("--slow") or os.environ.get("CI") == "true"


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    for item in items:
        if _DATABASE_FIXTURES.intersection(item.fixturenames) or item.get_closest_marker("django_db"):
            item.add_marker("database")
        if item.get_closest_marker("slow") and not runs_slow(config):
            item.add_marker(pytest.mark.skip("left out: slow; pass --slow or set CI=true"))


class _LongestFirst:
    """pytest-django puts the tests of whole sites last, where the run would end waiting for one of them."""

    @pytest.hookimpl(wrapper=True)
    def pytest_collection_modifyitems(self, items):
        yield
        long_files = {item.path for item in items if item.get_closest_marker("slow")}
        items.sort(key=lambda item: item.path not in long_files or bool(item.get_closest_marker("database")))
