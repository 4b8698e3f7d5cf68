"""A verified gym and its manager."""

import pytest

from operations import consistency
from tests.support.organisations import verified_organisation


@pytest.fixture(autouse=True)
def uploads(settings, tmp_path):
    """Gives the names of the stored files."""
    settings.MEDIA_ROOT = tmp_path / "uploads"
    return lambda: [path.name for path in (tmp_path / "uploads").rglob("*") if path.is_file()]


@pytest.fixture
def coach(make_user):
    return make_user("coach")


@pytest.fixture
def gym(reviewer, coach):
    return verified_organisation(reviewer, coach, town="Saltmarsh")


@pytest.fixture
def audit_problems():
    return lambda: [problem for part in consistency.all_checks() for problem in part.problems()]
