"""Reads the feed of what the people whom an account follows have done, and are about to do.

Nothing is stored for it. So a revocation, a withdrawal or a merge shows in every feed at once.
"""

from dataclasses import dataclass
from datetime import date
from functools import cached_property

from django.db.models import F, Q, QuerySet
from django.utils import timezone

from accounts.models import User
from binders.following.follows import followed_fighters
from registry.enums import BoutKind, FightResult
from registry.models import CardRise, Membership, Profile, RecordEntry
from registry.models.careers import NEWEST_FIRST, still_to_come
from registry.public.bills import BilledBout, upcoming_bouts
from registry.public.records import PublicBout, public_bout, shown_entries
from registry.public.rises import public_rises

FEED_LENGTH = 50
MOST_UPCOMING = 20


@dataclass(frozen=True, slots=True)
class Story:
    """One item of a feed, which is a result or a rise."""

    day: date
    fighter_id: int
    fighter_name: str
    bout: PublicBout | None = None
    rise: CardRise | None = None

    @property
    def kind(self) -> str:
        return "rise" if self.rise else "result"


class Feed:
    """The feed of one account: the people whom it follows, and those at the gyms that it follows."""

    def __init__(self, user: User) -> None:
        self._user = user

    def upcoming(self, most: int = MOST_UPCOMING) -> list[BilledBout]:
        """Return the bouts that they are billed for, soonest first."""
        return upcoming_bouts(self._people, most) if self._people else []

    def stories(self, most: int = FEED_LENGTH) -> list[Story]:
        """Return the latest results and rises. A result goes by the day of the fight, not of its review."""
        if not self._people:
            return []
        stories = [*self._rises(most), *self._results(most)]
        return sorted(stories, key=lambda story: story.day, reverse=True)[:most]

    @cached_property
    def _people(self) -> list[int]:
        """Their ids, with those who fought most recently first."""
        places = Membership.objects.settled().filter(gym__in=self._user.follows.values("gym"))
        at_gyms = Profile.objects.public_adults().filter(pk__in=places.values("profile"))
        last_fought = _last_fought(followed_fighters(self._user)) | _last_fought(at_gyms)
        return sorted(last_fought, key=lambda pk: last_fought[pk] or date.min, reverse=True)

    def _results(self, most: int) -> list[Story]:
        # A bout has two fighters, so the latest bouts are on the records of at most twice as many people.
        contests = (
            RecordEntry.objects.verified().about(*self._people[: 2 * most]).filter(kind=BoutKind.CONTEST)
        )
        latest = contests.exclude(still_to_come()).order_by(*NEWEST_FIRST).values_list("pk", flat=True)[:most]
        entries = shown_entries().filter(pk__in=list(latest)).select_related("fighter", "opponent")
        followed, today = set(self._people), timezone.localdate()
        stories = []
        for entry in entries.order_by(*NEWEST_FIRST):
            # A bout between two of them is told once, from the winner's side.
            both = [entry.fighter, entry.opponent][:: -1 if entry.result == FightResult.LOSS else 1]
            person = next(each for each in both if each and each.pk in followed)
            bout = public_bout(entry.seen_by(person.pk), today)
            stories.append(Story(bout.date.earliest, person.pk, person.public_name, bout=bout))
        return stories

    def _rises(self, most: int) -> list[Story]:
        # The steps of an old career are no news once the card has gone past them.
        news = public_rises().filter(Q(is_fresh=True) | Q(after=F("card__tier")))
        rises = news.filter(card__profile__in=self._people).order_by("-at", "-pk")
        latest = list(rises.values_list("pk", flat=True)[:most])
        return [
            Story(timezone.localdate(rise.at), rise.card.profile_id or 0, rise.card.name, rise=rise)
            for rise in public_rises().filter(pk__in=latest).order_by("-at", "-pk")
        ]


def _last_fought(people: QuerySet[Profile]) -> dict[int, date | None]:
    return dict(people.order_by().values_list("pk", "last_fought"))
