import pytest

from tests.support.children import born_ago
from tests.support.registry import carded_fighter


@pytest.fixture(autouse=True)
def uploads(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path


@pytest.fixture
def kit(reviewer, player):
    """An eleven-year-old with an account, whose career would earn a card. It is `player`'s."""
    return carded_fighter(reviewer, "Kit Young", owner=player, birth_date=born_ago(11), gym="Dockside Tigers")
