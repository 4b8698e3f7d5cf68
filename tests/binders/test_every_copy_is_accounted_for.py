"""Random packs, offers, claims, merges and deletions, checked against the test's own tally."""

from collections import Counter
from random import Random

import pytest

from accounts.models import Block
from binders.models import Copy, Trade
from binders.print_runs import claiming, runs
from binders.services.earning import award_pack
from binders.services.packs import open_pack
from binders.services.people import set_opted_out
from binders.trades import offers
from common.errors import Refused
from moderation.services.blocking import block
from operations.personal_data.deleting import delete_account
from registry.services.merging import merge
from tests.support.registry import carded_fighter
from tests.support.trades import audit_problems, past_first_week

WEIGHTS = {
    "open_pack": 5,
    "offer": 16,
    "counter": 3,
    "accept": 10,
    "decline": 1,
    "withdraw": 1,
    "print_run": 2,
    "claim": 6,
    "cancel": 1,
    "merge": 1,
    "opt": 1,
    "block": 0.5,
    "delete": 1,
}
STEPS = 300


class World:
    """Does things at random. `owners` is where each copy ought to be, worked out from what was asked for."""

    def __init__(self, seed, make_user, reviewer):
        self.dice, self.make_user, self.reviewer = Random(seed), make_user, reviewer
        self.made, self.owners, self.terms, self.codes, self.used = 0, {}, {}, {}, set()
        self.users = [self._new_user() for _ in range(4)]
        self.fighters = [self._new_fighter(owned=number < 2) for number in range(3)]

    def _new_user(self):
        self.made += 1
        user = self.make_user(f"collector{self.made}")
        if self.dice.random() < 0.8:
            past_first_week(user)
        return user

    def _new_fighter(self, owned=False):
        owner = self._new_user() if owned else None
        self.made += 1
        profile = carded_fighter(self.reviewer, f"Fighter {self.made}", owner=owner)
        if owner:
            self.owners[owner.copies.get().pk] = owner.pk
        return profile

    def _some_of(self, user):
        """Return up to two of the user's copies, and now and then anybody's."""
        own = [pk for pk, owner in self.owners.items() if owner == user.pk or self.dice.random() < 0.002]
        return self.dice.choices(own, k=self.dice.randint(0, 2)) if own else []

    def _any_offer(self):
        """Return an offer, which is usually one of the last few and so may well be open."""
        recent = list(Trade.objects.select_related("sender", "receiver").order_by("-pk")[:6])
        if not recent:
            raise Refused("There is no offer yet.")
        return self.dice.choice(recent)

    def _note(self, trade, user, other, give, take):
        self.terms[trade.pk] = dict.fromkeys(give, (user.pk, other.pk)) | dict.fromkeys(
            take, (other.pk, user.pk)
        )

    def open_pack(self):
        user = self.dice.choice(self.users)
        award_pack(user, f"test:{self.dice.random()}")
        for copy in open_pack(user, dice=self.dice).copies.all():
            assert self.owners.setdefault(copy.pk, user.pk) == user.pk

    def offer(self):
        user, other = self.dice.sample(self.users, 2)
        give, take = self._some_of(user), self._some_of(other)
        self._note(offers.offer(user, other, give, take), user, other, give, take)

    def counter(self):
        trade = self._any_offer()
        user, other = self.dice.sample([trade.sender, trade.receiver], 2)
        give, take = self._some_of(user), self._some_of(other)
        self._note(offers.counter(user, trade.pk, give, take), user, other, give, take)

    def accept(self):
        trade = self._any_offer()
        offers.accept(trade.receiver, trade.pk)
        for pk, (giver, receiver) in self.terms.pop(trade.pk, {}).items():
            assert self.owners[pk] == giver
            self.owners[pk] = receiver

    def decline(self):
        trade = self._any_offer()
        offers.decline(trade.receiver, trade.pk)

    def withdraw(self):
        trade = self._any_offer()
        offers.withdraw(trade.sender, trade.pk)

    def print_run(self):
        fighter = self.dice.choice(self.fighters[:2])
        run = runs.print_run(fighter.owner, fighter.fighter_card_id, self.dice.randint(1, 4))
        for printed in run.codes.order_by("copy"):
            self.owners[printed.copy_id], self.codes[printed.code] = None, printed

    def claim(self):
        printed, user = self._any_code(), self.dice.choice(self.users)
        claiming.claim(user, printed.code)
        if self.owners[printed.copy_id] != user.pk:
            assert printed.code not in self.used
            self.used.add(printed.code)
            self.owners[printed.copy_id] = user.pk

    def cancel(self):
        run = self._any_code().run
        runs.cancel_run(run.printed_by, run.pk)
        self.used |= {code for code, printed in self.codes.items() if printed.run_id == run.pk}

    def _any_code(self):
        if not self.codes:
            raise Refused("Nothing has been printed yet.")
        return self.dice.choice(list(self.codes.values())[-8:])

    def merge(self):
        """Merge the fighter who has no account into one who has."""
        merge(self.reviewer, self.dice.choice(self.fighters[:2]), self.fighters.pop())
        self.fighters.append(self._new_fighter())

    def opt(self):
        set_opted_out(self.reviewer, self.dice.choice(self.fighters), self.dice.random() < 0.4)

    def block(self):
        Block.objects.all().delete()
        block(*self.dice.sample(self.users, 2))

    def delete(self):
        user = self.users.pop(self.dice.randrange(len(self.users)))
        delete_account(user)
        self.owners = {pk: None if owner == user.pk else owner for pk, owner in self.owners.items()}
        self.users.append(self._new_user())


@pytest.mark.slow
@pytest.mark.parametrize(
    "seed", [pytest.param(1, marks=pytest.mark.sqlite), pytest.param(2, marks=pytest.mark.postgresql)]
)
def test_after_any_run_of_events_every_copy_is_where_it_should_be(seed, make_user, reviewer):
    world, done = World(seed, make_user, reviewer), Counter()

    for name in world.dice.choices(list(WEIGHTS), WEIGHTS.values(), k=STEPS):
        try:
            getattr(world, name)()
            done[name] += 1
        except Refused:
            done["refused"] += 1
        assert dict(Copy.objects.values_list("pk", "owner")) == world.owners, name

    assert {"open_pack", "offer", "accept", "claim", "merge", "delete", "refused"} <= done.keys()
    assert not Copy.objects.filter(card__profile__merged_into__isnull=False).exists()
    assert audit_problems() == []
