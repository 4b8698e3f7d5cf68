"""The `walker` fixture, which sends requests to a site with one of everything."""

import shutil
from functools import cache

import pytest
from django.conf import settings

from accounts.models import User
from tests.access.walk import Walker
from tests.support.database import SavedRows
from tests.support.filled_site import FilledSite


@pytest.fixture(scope="session")
def _saved_site(tmp_path_factory):
    """A function that fills the site in the first test to call it, and gives it with its rows and uploads."""

    @cache
    def fill():
        site = FilledSite()
        return site, SavedRows(), shutil.copytree(settings.MEDIA_ROOT, tmp_path_factory.mktemp("site") / "up")

    return fill


@pytest.fixture(scope="session")
def _shared_home(tmp_path_factory, worker_id):
    """One home for every test process of this run, so that a printed deck's cards are drawn only once."""
    own = tmp_path_factory.getbasetemp()
    home = (own if worker_id == "master" else own.parent) / "walked-home"
    home.mkdir(exist_ok=True)
    return home


@pytest.fixture(scope="session")
def _outcomes():
    """What came of the requests that several walks need, so that each is sent once."""
    return {}


@pytest.fixture
def walker(db, monkeypatch, settings, tmp_path, _shared_home, _saved_site, _outcomes):
    settings.MEDIA_ROOT, settings.HOME = tmp_path, _shared_home
    monkeypatch.setattr("common.background._works_in_place", True)
    site, rows, uploads = _saved_site()
    if not User.objects.exists():  # The first test has just filled the site.
        rows.restore()
        rows.continue_ids()
        shutil.copytree(uploads, tmp_path, dirs_exist_ok=True)
    return Walker(site, _outcomes)
