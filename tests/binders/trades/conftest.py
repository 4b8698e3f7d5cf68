"""Two collectors who are past their first week, each with a copy."""

import pytest

from tests.support.trades import past_first_week, pulled_ids


@pytest.fixture
def jab(player):
    past_first_week(player)
    return pulled_ids(player, "jab")[0]


@pytest.fixture
def cross(rival):
    past_first_week(rival)
    return pulled_ids(rival, "cross")[0]
