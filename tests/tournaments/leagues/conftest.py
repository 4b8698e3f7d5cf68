from functools import partial

import pytest

from tests.support.leagues import Shop


@pytest.fixture
def shop(organiser):
    return partial(Shop, organiser)
