from datetime import UTC, datetime

import pytest

from campaign import consistency
from campaign.models import Campaign, Day, Try

NOON = datetime(2031, 3, 5, 12, tzinfo=UTC)


@pytest.fixture(autouse=True)
def _days_have_known_seeds(monkeypatch):
    seeds = (f"{number:064x}" for number in range(0xDA111, 0xDA999))
    monkeypatch.setitem(Day._meta.get_field("seed").__dict__, "_get_default", lambda: next(seeds))


@pytest.fixture
def noon(time_machine):
    """Stops the clock in the middle of a day, and gives the means to move it."""
    time_machine.move_to(NOON, tick=False)
    return time_machine


@pytest.fixture
def audit():
    """Gives what the audit finds wrong with campaigns and daily tries."""
    return lambda: [
        *consistency.campaign_problems(Campaign.objects.values_list("pk", flat=True)),
        *consistency.try_problems(Try.objects.values_list("pk", flat=True)),
    ]
