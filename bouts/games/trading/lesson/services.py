"""Starts the lesson, which `script.py` describes."""

from django.db import transaction

from accounts.models import User
from accounts.services.lookup import lock_account
from bouts.games.adapter import LESSON, Lineup
from bouts.games.hosted import ADAPTERS
from bouts.games.trading.lesson import script
from bouts.models import Bout, Status
from bouts.services.lobby import start_against_bot
from games.dice import Dice


@transaction.atomic
def start_lesson(learner: User) -> Bout:
    """Return the lesson that this player has under way, or else begin one."""
    lock_account(learner)
    under_way = Bout.objects.filter(seats__user=learner, status=Status.LIVE, terms__occasion=LESSON)
    if bout := under_way.first():
        return bout
    choices = {"venue": script.VENUE, "title": False}
    terms = ADAPTERS["trading"].terms(learner, choices, {}, Dice(script.SEED, "table"))
    bout = Bout(game="trading", host=learner, terms={**terms, "occasion": LESSON}, seed=script.SEED)
    own, theirs = (Lineup({"cards": sorted(ids)}) for ids in script.DECKS)
    return start_against_bot(bout, own, script.OPPONENT, theirs)
