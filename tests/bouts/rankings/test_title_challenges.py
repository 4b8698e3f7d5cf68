"""What counts as the champion's answer to a challenge for the belt."""

import pytest

from bouts.models import Reign
from tests.bouts.helpers import TITLE, give_up
from tests.support.bouts import ApiDoor, beat, start_bout

pytestmark = pytest.mark.usefixtures("audit_stays_clean")


@pytest.fixture(autouse=True)
def _player_is_champion(clock, player, reviewer):
    beat(player, reviewer, **TITLE)
    clock.run(days=1)


def is_kept(clock):
    clock.run(days=31)
    return Reign.objects.filter(ended_at=None).exists()


def test_a_guests_challenge_needs_no_answer(clock, guest):
    ApiDoor(guest).client.post("/api/v1/bouts/", {"opponents": ["player"], **TITLE})

    assert is_kept(clock)


def test_accepting_and_leaving_at_once_is_no_answer(clock, player, rival):
    give_up(start_bout(rival, player, **TITLE), player)

    assert Reign.objects.get().ended_at is None
    assert not is_kept(clock)


def test_accepting_and_calling_it_off_at_once_is_no_answer(clock, api, player, rival):
    bout = start_bout(rival, player, **TITLE)

    assert api(player).post(f"/api/v1/bouts/{bout.pk}/call-off/").status_code == 200
    assert not is_kept(clock)


def test_a_challenger_who_leaves_at_once_has_been_answered_but_is_no_defence(clock, player, rival):
    give_up(start_bout(rival, player, **TITLE), rival)

    assert is_kept(clock)
    assert Reign.objects.get().defences == 0
