import pytest

from bouts.rankings.consistency import belt_problems, rating_problems
from games.hosted import GAMES
from tests.support.bouts import ApiDoor, PageDoor, SiteClock


@pytest.fixture(params=[ApiDoor, PageDoor], ids=["api", "pages"])
def door(request):
    """Runs a test twice: once through the API, and once through the pages."""
    return request.param


@pytest.fixture
def clock(time_machine, worker):
    return SiteClock(time_machine, worker)


@pytest.fixture
def ring(worker, door, player, rival):
    """Two people in a live bout that they arranged through one door: the bout, red and blue."""
    red, blue = door(player), door(rival)
    bout = red.challenge(rival, deck="boxing")
    blue.accept(bout, deck="boxing")
    worker.settle()
    bout.refresh_from_db()
    return bout, red, blue


@pytest.fixture
def guest(django_user_model, db):
    return django_user_model.objects.create_user("Guest0001")


@pytest.fixture
def audit_stays_clean(db):
    """Fail the test if it leaves ratings or belts that the audit cannot explain."""
    yield
    assert [each for game in GAMES for each in (*rating_problems(game), *belt_problems(game))] == []
