"""Starts the lesson, which `bouts.games.trading.lesson` describes."""

from django.db import transaction

from accounts.models import User
from bouts.games.adapter import Lineup
from bouts.games.hosted import ADAPTERS
from bouts.games.trading import lesson
from bouts.models import Bout, Status
from bouts.services.lobby import start_against_bot
from games.dice import Dice


@transaction.atomic
def start_lesson(learner: User) -> Bout:
    """Return the lesson that this player has under way, or else begin one."""
    User.objects.select_for_update(no_key=True).get(pk=learner.pk)
    under_way = Bout.objects.filter(seats__user=learner, status=Status.LIVE, terms__occasion=lesson.OCCASION)
    if bout := under_way.first():
        return bout
    choices = {"venue": lesson.VENUE, "title": False}
    terms = ADAPTERS["trading"].terms(learner, choices, {}, Dice(lesson.SEED, "table"))
    bout = Bout(game="trading", host=learner, terms={**terms, "occasion": lesson.OCCASION}, seed=lesson.SEED)
    own, theirs = (Lineup({"cards": sorted(ids)}) for ids in lesson.DECKS)
    return start_against_bot(bout, own, lesson.OPPONENT, theirs)
