"""Two requests at once for the same copies. Each race is run with its locks, and again without them."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import pytest

from accounts.models import User
from binders.models import Copy, Trade
from binders.print_runs.claiming import claim
from binders.print_runs.runs import cancel_run, print_run
from binders.services.people import set_opted_out
from binders.trades.offers import accept, counter, offer
from moderation.models import Action
from moderation.services.blocking import block
from moderation.services.measures import take_measure
from moderation.subjects.players import PlayerSubject
from operations.personal_data.deleting import delete_account
from registry.models import Profile
from tests.support.registry import carded_fighter
from tests.support.trades import audit_problems, codes_of, holdings, past_first_week, pulled_ids, steps_of


class Race(NamedTuple):
    first: Callable
    second: Callable
    second_gets: str
    """How the second fares with the locks. Without them, both are done."""
    ended_well: Callable[[], bool]
    locks: list


class Scenes:
    """Each method sets one race up."""

    def __init__(self, make_user):
        self.make_user = make_user
        self.ann, self.bob = make_user("ann"), make_user("bob")
        past_first_week(self.ann, self.bob)
        [self.jab], [self.cross] = pulled_ids(self.ann, "jab"), pulled_ids(self.bob, "cross")

    def send_is_pressed_twice(self):
        send = partial(offer, self.ann, self.bob, [self.jab], [self.cross])
        return Race(send, send, "done", lambda: Trade.objects.count() == 1, [User])

    def accept_is_pressed_twice(self):
        press = partial(accept, self.bob, self._swap().pk)
        return Race(press, press, "done", self._swapped_once, [User, Copy])

    def two_accept_each_others_offers(self):
        there, back = self._swap(), offer(self.bob, self.ann, [self.cross], [self.jab])
        presses = partial(accept, self.bob, there.pk), partial(accept, self.ann, back.pk)
        return Race(*presses, "offer_lapsed", self._swapped_once, [User, Copy])

    def two_offers_of_one_copy_are_accepted(self):
        cat = self.make_user("cat")
        swap, gift = self._swap(), offer(self.ann, cat, [self.jab], [])
        presses = partial(accept, self.bob, swap.pk), partial(accept, cat, gift.pk)
        return Race(*presses, "offer_lapsed", self._swapped_once, [User, Copy])

    def an_offer_is_changed_as_it_is_accepted(self):
        pk = self._swap().pk
        presses = partial(counter, self.ann, pk, [], [self.cross]), partial(accept, self.bob, pk)
        return Race(*presses, "offer_replaced", lambda: holdings(self.ann) == {self.jab}, [User])

    def two_claim_one_code(self):
        [code] = codes_of(run := self._run())
        presses = partial(claim, self.ann, code), partial(claim, self.bob, code)
        return Race(*presses, "already_claimed", self._used_once(run, "claimed"), [Profile, Copy])

    def a_run_is_cancelled_as_its_code_is_claimed(self):
        [code] = codes_of(run := self._run())
        presses = partial(cancel_run, run.printed_by, run.pk), partial(claim, self.bob, code)
        return Race(*presses, "run_cancelled", self._used_once(run, "cancelled"), [Profile])

    def a_fighter_opts_out_as_their_card_is_traded(self):
        profile = self._fighter()
        [copy] = pulled_ids(self.ann, profile.fighter_card_id)
        gift = offer(self.ann, self.bob, [copy], [])
        presses = partial(set_opted_out, profile.owner, profile, True), partial(accept, self.bob, gift.pk)
        return Race(*presses, "offer_lapsed", lambda: steps_of(copy) == ["pack"], [Profile])

    def an_account_is_deleted_as_its_offer_is_accepted(self):
        asked = offer(self.ann, self.bob, [], [self.cross])
        presses = partial(accept, self.bob, asked.pk), partial(delete_account, self.ann)
        accepted = Trade.objects.filter(status="accepted")
        return Race(*presses, "done", lambda: accepted.exists() and not holdings(self.ann), [User, Trade])

    def an_offer_is_sent_as_its_receiver_is_deleted(self):
        presses = partial(delete_account, self.bob), partial(offer, self.ann, self.bob, [self.jab], [])
        return Race(*presses, "deleted_account", lambda: not Trade.objects.exists(), [User])

    def an_offer_is_sent_as_its_receiver_is_suspended(self):
        reviewer = self.make_user("reviewer", is_staff=True)
        suspend = partial(take_measure, reviewer, PlayerSubject(self.bob), Action.SUSPEND, "Abuse.")
        return Race(suspend, self._swap, "suspended", lambda: not Trade.objects.exists(), [User])

    def an_offer_is_sent_as_its_sender_is_blocked(self):
        presses = partial(block, self.bob, self.ann), self._swap
        return Race(*presses, "blocked", lambda: not Trade.objects.exists(), [User])

    def _swap(self):
        return offer(self.ann, self.bob, [self.jab], [self.cross])

    def _swapped_once(self):
        return holdings(self.ann) == {self.cross} and steps_of(self.jab) == ["pack", "traded"]

    def _fighter(self):
        return carded_fighter(self.make_user("reviewer", is_staff=True), owner=self.make_user("fighter"))

    def _run(self):
        profile = self._fighter()
        return print_run(profile.owner, profile.fighter_card_id, 1)

    def _used_once(self, run, step):
        return lambda: steps_of(run.codes.get().copy_id) == ["printed", step]


@pytest.fixture(params=[name for name in vars(Scenes) if not name.startswith("_")])
def scene(request, race, make_user):
    return getattr(Scenes(make_user), request.param)()


def test_with_the_locks_the_second_waits_and_every_copy_is_accounted_for(race, scene):
    assert race(scene.first, scene.second) == ("done", scene.second_gets)

    assert scene.ended_well()
    assert audit_problems() == []


def test_control_without_the_locks_both_go_through_and_do_harm(race, scene, unlock):
    for model in scene.locks:
        unlock(model)

    assert race(scene.first, scene.second) == ("done", "done")

    assert not scene.ended_well()
