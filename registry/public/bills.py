"""Finds the shows on the front page, and the upcoming bouts of given fighters."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date
from typing import Any

from django.db.models import Prefetch, QuerySet
from django.utils import timezone

from common.db.built_once import Among, built_once
from registry.models import Show, ShowBout, ShowCorner
from registry.models.shows import SheetKind, SheetStatus
from registry.shows.posters import Heading, Names, PosterBout, bill_of, headings_of, with_results


@dataclass(frozen=True)
class BilledBout:
    show: Heading
    bout: PosterBout


def headline_shows(most: int, names: Names | None = None) -> list[Heading]:
    """Return the next shows and the latest that have results, leaving room for one of the latter."""
    today, shows = timezone.localdate(), with_results(Show.objects.public())
    past = list(shows.filter(date__lte=today, has_results=True)[:most])
    ahead = shows.filter(date__gte=today, has_results=False).order_by("date", "pk")[: most - bool(past)]
    return headings_of([*ahead, *past][:most], names)


def upcoming_bouts(profile_ids: Collection[int], most: int, names: Names | None = None) -> list[BilledBout]:
    """Return the next bouts that these people are billed for, as the shows' own pages have them."""
    show_of_bout = dict(_billed(profile_ids, today=timezone.localdate()))
    if not show_of_bout:
        return []
    names = names or Names()
    shows = with_results(Show.objects.public()).filter(
        Among("pk", set(show_of_bout.values())), has_results=False
    )
    headings = {each.id: each for each in headings_of(shows.order_by("date", "pk")[:most], names)}
    ids = [bout for show in headings for bout in sorted(show_of_bout) if show_of_bout[bout] == show][:most]
    corners = Prefetch("corners", ShowCorner.objects.select_related("profile"))
    bouts = ShowBout.objects.prefetch_related(corners).in_bulk(ids)
    bill = bill_of([bouts[pk] for pk in ids if pk in bouts], names, with_cards=False)
    return [BilledBout(headings[show_of_bout[each.facts.pk]], each) for each in bill]


@built_once
def _billed(profile_ids: Collection[int], *, today: date) -> QuerySet[ShowCorner, Any]:
    """Return the id of each of their bouts on the bill of a show that is yet to come, and the show's id."""
    corners = ShowCorner.objects.filter(
        Among("profile", profile_ids),
        bout__sheet__kind=SheetKind.BILL,
        bout__sheet__status=SheetStatus.PUBLISHED,
        bout__sheet__show__date__gte=today,
    )
    return corners.order_by().values_list("bout", "bout__sheet__show")
