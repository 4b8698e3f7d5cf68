"""Reads the feed of what the people whom an account follows have done, and are about to do.

Nothing is stored for it. So a revocation, a withdrawal or a merge shows in every feed at once.
"""

from dataclasses import dataclass
from datetime import date
from functools import cached_property
from operator import itemgetter

from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from binders.following.follows import followed_fighters
from registry.enums import BoutKind, FightResult
from registry.models import Card, CardRise, Membership, Profile, RecordEntry
from registry.models.careers import NEWEST_FIRST, still_to_come
from registry.public.bills import BilledBout, upcoming_bouts
from registry.public.records import PublicBout, public_bout, shown_entries
from registry.public.rises import public_rises

FEED_LENGTH = 30
MOST_UPCOMING = 10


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
        return upcoming_bouts(list(self._people), most) if self._people else []

    def stories(self, most: int = FEED_LENGTH) -> list[Story]:
        """Return the latest results and rises. A result goes by the day of the fight, not of its review."""
        if not self._people:
            return []
        stories = [*self._rises(most), *self._results(most)]
        return sorted(stories, key=lambda story: story.day, reverse=True)[:most]

    @cached_property
    def _people(self) -> dict[int, date]:
        """Their ids with the days on which they last fought, the most recent first."""
        places = Membership.objects.settled().filter(gym__in=self._user.follows.values("gym"))
        # Here and for rises the ids are listed first. Given a join, PostgreSQL reads the whole table.
        members = list(places.values_list("profile", flat=True))
        at_gyms = Profile.objects.public_adults().filter(pk__in=members)
        last_fought = _last_fought(followed_fighters(self._user)) | _last_fought(at_gyms)
        return dict(sorted(last_fought.items(), key=itemgetter(1), reverse=True))

    def _latest_contests(self, most: int) -> list[int]:
        # A bout has two fighters, so the latest bouts are on the records of at most twice as many people.
        people = list(self._people)[: 2 * most]
        contests = RecordEntry.objects.verified().about(*people).filter(kind=BoutKind.CONTEST)
        latest = contests.exclude(still_to_come()).order_by(*NEWEST_FIRST).values_list("pk", flat=True)
        # The years in which they last fought nearly always hold enough, which spares reading whole careers.
        recent = list(latest.filter(year__gte=self._people[people[-1]].year)[:most])
        return recent if len(recent) == most else list(latest[:most])

    def _results(self, most: int) -> list[Story]:
        latest = self._latest_contests(most)
        entries = shown_entries().filter(pk__in=latest).select_related("fighter", "opponent")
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
        tiers = dict(Card.objects.published().filter(profile__in=self._people).values_list("pk", "tier"))
        rises = CardRise.objects.filter(card__in=tiers).order_by("-at", "-pk")
        rows = rises.values_list("pk", "card", "after", "is_fresh")
        # The steps of an old career are no news once the card has gone past them.
        latest = [pk for pk, card, after, is_fresh in rows if is_fresh or after == tiers[card]][:most]
        return [
            Story(timezone.localdate(rise.at), rise.card.profile_id or 0, rise.card.name, rise=rise)
            for rise in public_rises().filter(pk__in=latest).order_by("-at", "-pk")
        ]


def _last_fought(people: QuerySet[Profile]) -> dict[int, date]:
    return {pk: day or date.min for pk, day in people.order_by().values_list("pk", "last_fought")}
