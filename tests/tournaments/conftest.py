from functools import partial
from itertools import count

import pytest

from bouts.models import Bout
from tests.support.events import Desk
from tournaments.models import Tournament


@pytest.fixture(autouse=True)
def _known_seeds(monkeypatch):
    seeds = (f"{number:032x}" for number in count(0xFACE))
    for field in (Bout._meta.get_field("seed"), Tournament._meta.get_field("salt")):
        monkeypatch.setitem(field.__dict__, "_get_default", lambda: next(seeds))


@pytest.fixture
def organiser(make_user):
    return make_user("organiser")


@pytest.fixture
def desk(organiser):
    return partial(Desk, organiser)
