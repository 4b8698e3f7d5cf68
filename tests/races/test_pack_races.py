"""Opening and earning packs while something else needs the same account, series or person."""

from functools import partial

import pytest

from accounts.models import User
from binders.models import Copy, Series
from binders.services import packs
from binders.services.earning import EARNED_A_DAY, award_pack
from binders.services.people import set_opted_out
from operations.personal_data.deleting import delete_account
from registry.models import Profile
from registry.services.merging import merge
from tests.support.copies import ledger_problems, pulled
from tests.support.registry import carded_fighter


@pytest.fixture
def opened_twice(race, player):
    packs.open_pack(player)
    award_pack(player, "bout:1")
    return partial(race, partial(packs.open_pack, player), partial(packs.open_pack, player))


def test_one_pack_opened_twice_at_once_gives_its_cards_once(opened_twice, player):
    assert opened_twice() == ("done", "no_pack")
    assert (player.copies.count(), ledger_problems()) == (10, [])


def test_control_without_the_lock_it_gives_them_twice(opened_twice, player, unlock):
    unlock(User)

    assert opened_twice() == ("done", "done")
    assert player.copies.count() == 15


@pytest.fixture
def last_pack_earned_twice(race, player):
    for number in range(1, EARNED_A_DAY):
        award_pack(player, f"bout:{number}")
    return partial(race, partial(award_pack, player, "bout:8"), partial(award_pack, player, "bout:9"))


def test_two_bouts_that_end_at_once_do_not_pass_the_daily_limit(last_pack_earned_twice, player):
    last_pack_earned_twice()

    assert player.packs.count() == EARNED_A_DAY


def test_control_without_the_lock_they_pass_it(last_pack_earned_twice, player, unlock):
    unlock(User)
    last_pack_earned_twice()

    assert player.packs.count() == EARNED_A_DAY + 1


@pytest.fixture
def same_card_drawn_twice(race, player, rival):
    pulled(player, "jab")
    hold_series = Series.objects.select_for_update().filter(card="jab")
    # The first has the series, and takes its number only once the second has asked for one.
    return partial(race, hold_series.get, partial(pulled, rival, "jab"), partial(pulled, player, "jab"))


def test_two_packs_with_the_same_card_take_different_numbers(same_card_drawn_twice):
    assert same_card_drawn_twice() == ("done", "done")
    assert sorted(Copy.objects.values_list("serial", flat=True)) == [1, 2, 3]


def test_control_without_the_lock_they_take_the_same_and_one_pack_fails(same_card_drawn_twice, unlock):
    unlock(Series)

    assert same_card_drawn_twice() == ("done", "UniqueViolation")


@pytest.fixture
def mara(transactional_db, reviewer):
    return carded_fighter(reviewer)


@pytest.fixture
def drawn_as_she_opts_out(race, reviewer, mara, player):
    return partial(race, partial(set_opted_out, reviewer, mara, True), partial(packs.open_pack, player))


def test_a_fighter_who_is_opting_out_is_not_in_the_pack(drawn_as_she_opts_out, player):
    assert drawn_as_she_opts_out() == ("done", "done")
    assert player.copies.filter(card__profile=None).count() == 5


def test_control_without_the_lock_she_is(drawn_as_she_opts_out, player, mara, monkeypatch):
    monkeypatch.setattr("binders.services.copies.lock_people_on", lambda card_ids: None)
    drawn_as_she_opts_out()

    assert player.copies.filter(card__profile=mara).exists()


@pytest.fixture
def merged_as_it_is_drawn(race, reviewer, mara, player):
    keep = carded_fighter(reviewer, "Mara Quil")
    return partial(race, partial(pulled, player, mara.fighter_card_id), partial(merge, reviewer, keep, mara))


def test_a_merge_takes_along_the_copy_that_a_pack_is_making(merged_as_it_is_drawn, player):
    assert merged_as_it_is_drawn() == ("done", "done")
    assert (str(player.copies.get()), ledger_problems()) == ("Mara Quil, No. 2", [])


def test_control_without_the_lock_the_copy_is_left_on_a_retired_card(merged_as_it_is_drawn, player, unlock):
    unlock(Profile)
    merged_as_it_is_drawn()

    assert str(player.copies.get()) == "Retired fighter, No. 2"


@pytest.fixture
def deleted_as_it_opens(race, player):
    return partial(race, partial(delete_account, player), partial(packs.open_pack, player))


def test_an_account_that_is_being_deleted_opens_no_pack(deleted_as_it_opens):
    assert deleted_as_it_opens() == ("done", "no_pack")


def test_control_without_the_lock_a_deleted_account_is_left_holding_copies(deleted_as_it_opens, unlock):
    unlock(User)
    deleted_as_it_opens()

    assert "a deleted account holds it" in ledger_problems()[0]
