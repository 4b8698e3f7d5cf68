import pytest

from tests.support.bouts import ApiDoor, PageDoor, SiteClock


@pytest.fixture(params=[ApiDoor, PageDoor], ids=["api", "pages"])
def door(request):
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
