"""Deleting an account while another request needs it."""

from functools import partial

import pytest

from accounts.models import User
from accounts.services.lookup import lock_account
from bouts.live import advancing
from bouts.services import play
from operations.personal_data.deleting import delete_account
from tests.support.bouts import play_first_round, start_bout
from tests.support.events import Desk
from tests.support.news import told
from tournaments.services import guests


@pytest.fixture
def both_leave(race, administrator, make_user):
    deputy = make_user("deputy", is_staff=True, is_superuser=True)
    return partial(race, partial(delete_account, administrator), partial(delete_account, deputy))


def test_of_the_last_two_administrators_only_one_can_leave(both_leave):
    assert both_leave() == ("done", "last_administrator")


def test_control_without_the_lock_the_site_is_left_with_no_administrator(both_leave, unlock):
    unlock(User)

    assert both_leave() == ("done", "done")


def test_a_bout_that_ends_as_its_winner_leaves_keeps_its_result_and_the_belt_is_vacated(race, player, rival):
    bout = play_first_round(start_bout(player, rival, deck="boxing", title=True))
    play.concede(rival, bout.pk)

    assert race(partial(advancing.advance, bout.pk), partial(delete_account, player)) == ("done", "done")

    assert player.seats.get().place == 1
    assert player.reigns.get().vacated
    assert not [text for text in told(rival) if text.startswith("player ")]


@pytest.mark.parametrize("change", [partial(guests.rename, name="Ada"), guests.renew_link])
def test_a_change_to_a_guest_who_is_deleting_their_account_waits_and_is_refused(race, player, change):
    desk = Desk(player, 3)
    entry = desk.entry("P1")

    fates = race(
        partial(lock_account, entry.user),
        partial(change, player, desk.id, entry.pk),
        rest=partial(delete_account, entry.user),
    )

    assert fates == ("done", "not_guest")
    entry.refresh_from_db()
    assert (entry.name, entry.key) == (f"Deleted player {entry.user_id}", "")
