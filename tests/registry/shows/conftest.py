import pytest

from tests.support.organisations import verified_organisation
from tests.support.registry import carded_fighter
from tests.support.shows import Promoting


@pytest.fixture
def quay(reviewer, make_user):
    manager = make_user("promoter")
    return Promoting(manager, verified_organisation(reviewer, manager, "Quay Nights", "promoter"))


@pytest.fixture
def show(quay):
    return quay.show()


@pytest.fixture
def mara(reviewer, player):
    """Mara Quill is 3–0–0, and is `player`."""
    return carded_fighter(reviewer, owner=player, gym="Harbour Gym")
