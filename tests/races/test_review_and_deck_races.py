"""Two decisions on a submission, or two saves of a deck, at once, with the lock and without it."""

from functools import partial

import pytest

from decks.models import Deck
from decks.services.editing import starter_ids, update_deck
from games.trading.enums import Discipline
from registry.models import Profile
from registry.services.rejecting import reject
from registry.services.submitting import submit
from registry.services.verifying import verify
from tests.support.decks import make_deck
from tests.support.registry import bout, carded_fighter


class TestTwoReviewersDecidingOneEntry:
    @pytest.fixture
    def decisions(self, reviewer, administrator):
        self.fighter = carded_fighter(reviewer, wins=3)
        self.entry = submit(reviewer, self.fighter, bout(3))
        return partial(verify, reviewer, [self.entry]), partial(
            reject, administrator, [self.entry], "No proof."
        )

    def status_and_wins(self):
        self.entry.refresh_from_db()
        self.fighter.refresh_from_db()
        return self.entry.status, self.fighter.wins

    def test_the_first_decision_stands(self, race, decisions):
        assert race(*decisions) == ("done", "wrong_status")
        assert self.status_and_wins() == ("verified", 4)

    def test_without_the_lock_a_rejected_bout_counts(self, race, decisions, unlock):
        unlock(Profile)
        assert race(*decisions) == ("done", "done")
        assert self.status_and_wins() == ("rejected", 4)


class TestTwoTabsSavingADeck:
    @pytest.fixture
    def saves(self, player):
        self.deck = make_deck(player)
        save = partial(update_deck, player, self.deck.pk, version=self.deck.version)
        return partial(save, card_ids=starter_ids(Discipline.JUDO)), partial(save, card_ids=["jab"])

    def test_the_second_is_told_and_changes_nothing(self, race, saves):
        assert race(*saves) == ("done", "stale_deck")
        assert sorted(Deck.objects.get().card_ids) == sorted(starter_ids(Discipline.JUDO))

    def test_without_the_lock_they_collide(self, race, saves, unlock):
        unlock(Deck)
        assert race(*saves) == ("done", "UniqueViolation")
