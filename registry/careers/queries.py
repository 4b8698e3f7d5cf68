"""Reads careers from the database, in the same few queries for one fighter or many."""

from collections import defaultdict
from collections.abc import Collection
from datetime import date
from typing import NamedTuple

from django.db.models import Q
from django.utils import timezone

from games.trading.enums import Discipline
from registry.careers.career import Career, CountedBout, CountedTitle
from registry.enums import STANDING, WAITING, BoutClass, BoutKind, FightResult, Status, TitleLevel, opposite
from registry.models import AttestedBlock, Profile, RecordEntry, Title


class Careers(NamedTuple):
    """Several people's careers, by profile id."""

    by_profile: defaultdict[int, Career]
    changes_on: dict[int, date]
    """Maps each profile that has something dated in the future to the first such day."""

    def has_come(self, profile_id: int, day: date, today: date) -> bool:
        """Return whether the day has come. If it has not, note it in `changes_on`."""
        if day > today:
            self.changes_on[profile_id] = min(day, self.changes_on.get(profile_id, day))
        return day <= today


def career_of(profile: Profile, *, if_verified: bool = False) -> Career:
    return careers_of([profile.pk], if_verified=if_verified).by_profile[profile.pk]


def careers_of(
    profile_ids: Collection[int], *, if_verified: bool = False, as_of: date | None = None
) -> Careers:
    """Return these people's verified careers, up to today or to the day `as_of`.

    With `if_verified`, waiting bouts and blocks count too. Waiting titles never count, since they have no
    level yet.
    """
    careers = Careers(defaultdict(Career), {})
    statuses = STANDING if if_verified else (Status.VERIFIED,)
    today = as_of or timezone.localdate()

    entries = RecordEntry.objects.live().filter(kind=BoutKind.CONTEST, status__in=statuses)
    if if_verified:
        entries = entries.exclude(edits__status__in=WAITING)
    facts = ("result", "discipline", "bout_class", "method", "round", "year", "month", "day")
    for side in RecordEntry.sides:
        for pk, result, discipline, bout_class, method, round, year, month, day in entries.filter(
            Q((f"{side}__in", profile_ids))
        ).values_list(side, *facts):
            earliest = date(year, month or 1, day or 1)
            if careers.has_come(pk, earliest, today):
                own_result = result if side == "fighter" else opposite(result)
                bout = CountedBout(own_result, discipline, bout_class == BoutClass.PRO, method, round)
                careers.by_profile[pk].add_bout(bout, earliest)

    for block in AttestedBlock.objects.live().filter(profile__in=profile_ids, status__in=statuses):
        for result, count, by_stoppage in (
            (FightResult.WIN, block.wins, block.wins_by_stoppage),
            (FightResult.LOSS, block.losses, block.losses_by_stoppage),
            (FightResult.DRAW, block.draws, None),
        ):
            bout = CountedBout(result, block.discipline, block.bout_class == BoutClass.PRO)
            careers.by_profile[block.profile_id].add_attested(bout, count, by_stoppage)

    for title in Title.objects.verified().filter(profile__in=profile_ids):
        if careers.has_come(title.profile_id, title.date.earliest, today):
            counted = CountedTitle(TitleLevel(title.level), Discipline(title.discipline), title.pk)
            careers.by_profile[title.profile_id].titles.append(counted)
    return careers
