"""Reads the feed of what the people whom an account follows have done, and are about to do.

Nothing is stored for it. So a revocation, a withdrawal or a merge shows in every feed at once.
"""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Any

from django.db.models import F, Q, QuerySet
from django.utils import timezone

from accounts.models import User
from binders.following.follows import followed_ids
from binders.models import Follow
from common.db.built_once import Among, Instances, built_once
from common.db.plain_sql import Columns
from registry.enums import BoutKind, FightResult
from registry.models import Card, CardRise, Membership, Profile, RecordEntry
from registry.models.careers import NEWEST_FIRST, still_to_come
from registry.public.bills import BilledBout, upcoming_bouts
from registry.public.records import PublicBout, public_bout, shown_among
from registry.shows.posters import Names

FEED_LENGTH = 30
MOST_UPCOMING = 10
_RISES = Instances(Columns(CardRise), card=Columns(Card, only=["id", "type", "name", "profile"]))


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

    def upcoming(self, most: int = MOST_UPCOMING, names: Names | None = None) -> list[BilledBout]:
        """Return the bouts that they are billed for, soonest first."""
        return upcoming_bouts(self._people, most, names) if self._people else []

    def stories(self, most: int = FEED_LENGTH) -> list[Story]:
        """Return the latest results and rises. A result goes by the day of the fight, not of its review."""
        if not self._people:
            return []
        stories = [*self._rises(most), *self._results(most)]
        return sorted(stories, key=lambda story: story.day, reverse=True)[:most]

    @cached_property
    def _people(self) -> dict[int, date]:
        """Map the id of each person in the feed to the day of their last bout, the most recent first."""
        ids = [pk for (pk,) in _ids_in_feed_of(self._user.pk)]
        return {pk: day or date.min for pk, day in _last_fought(ids)}

    def _latest_contests(self, most: int) -> list[int]:
        # A bout has two fighters, so the latest bouts are on the records of at most twice as many people.
        people, today = list(self._people)[: 2 * most], timezone.localdate()
        # The years in which they last fought nearly always hold enough, which spares reading whole careers.
        latest = _contests_since(people, self._people[people[-1]].year, today=today, most=most)
        if len(latest) < most:
            latest = _contests_since(people, date.min.year, today=today, most=most)
        return [pk for pk, *_date in latest]

    def _results(self, most: int) -> list[Story]:
        stories, today = [], timezone.localdate()
        for entry in shown_among(self._latest_contests(most)):
            # A bout between two of them is told once, from the winner's side.
            both = [entry.fighter, entry.opponent][:: -1 if entry.result == FightResult.LOSS else 1]
            person = next(each for each in both if each and each.pk in self._people)
            bout = public_bout(entry.seen_by(person.pk), today)
            stories.append(Story(bout.date.earliest, person.pk, person.public_name, bout=bout))
        return stories

    def _rises(self, most: int) -> list[Story]:
        return [
            Story(timezone.localdate(rise.at), rise.card.profile_id or 0, rise.card.name, rise=rise)
            for rise in _RISES.load(_latest_rises(self._people, most=most))
        ]


@built_once
def _ids_in_feed_of(user: int) -> QuerySet[Any, Any]:
    gyms = Follow.objects.filter(user=user).values("gym")
    at_gyms = Membership.objects.settled().filter(gym__in=gyms).order_by().values("profile")
    return followed_ids(user).union(at_gyms)


@built_once
def _last_fought(ids: Collection[int]) -> QuerySet[Profile, Any]:
    people = Profile.objects.public_adults().filter(Among("pk", ids))
    return people.order_by(F("last_fought").desc(nulls_last=True), "pk").values_list("pk", "last_fought")


@built_once
def _contests_since(
    people: Collection[int], year: int, *, today: date, most: int
) -> QuerySet[RecordEntry, Any]:
    contests = RecordEntry.objects.verified().filter(kind=BoutKind.CONTEST, year__gte=year)
    fought = contests.exclude(still_to_come(today)).order_by().values("id", "year", "month", "day")
    # With OR in place of a union, PostgreSQL would use neither side's index.
    theirs = fought.filter(Among("fighter", people)).union(fought.filter(Among("opponent", people)))
    return theirs.order_by(*NEWEST_FIRST)[:most]


@built_once
def _latest_rises(people: Collection[int], *, most: int) -> QuerySet[CardRise, Any]:
    rises = CardRise.objects.filter(Among("card__profile", people), card__published=True)
    # The steps of an old career are no news once the card has gone past them.
    news = rises.filter(Q(is_fresh=True) | Q(after=F("card__tier")))
    return news.order_by("-at", "-pk").values_list(*_RISES.names)[:most]
