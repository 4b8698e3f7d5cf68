"""Finds the shows on the front page, and the upcoming bouts of given fighters."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date
from typing import Any

from django.db.models import Prefetch, QuerySet
from django.utils import timezone

from common.db.built_once import Among, Instances, built_once
from common.db.plain_sql import Columns
from registry.models import Organisation, Show, ShowBout, ShowCorner
from registry.models.shows import SheetKind, SheetStatus
from registry.shows.posters import Heading, Names, PosterBout, bill_of, headings_of, with_results

_SHOWS = Instances(Columns(Show), "has_results", promoter=Columns(Organisation))


@dataclass(frozen=True)
class BilledBout:
    show: Heading
    bout: PosterBout


def headline_shows(most: int, names: Names | None = None) -> list[Heading]:
    """Return the next shows and the latest that have results, leaving room for one of the latter."""
    today = timezone.localdate()
    past = _SHOWS.load(_latest_shows(today=today, most=most))
    ahead = _SHOWS.load(_next_shows(today=today, most=most - bool(past)))
    return headings_of([*ahead, *past][:most], names)


def upcoming_bouts(profile_ids: Collection[int], most: int, names: Names | None = None) -> list[BilledBout]:
    """Return the next bouts that these people are billed for, as the shows' own pages have them."""
    show_of_bout = dict(_billed(profile_ids, today=timezone.localdate()))
    if not show_of_bout:
        return []
    names = names or Names()
    shows = _SHOWS.load(_next_shows_among(set(show_of_bout.values()), most=most))
    headings = {each.id: each for each in headings_of(shows, names)}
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


@built_once
def _latest_shows(*, today: date, most: int) -> QuerySet[Show, Any]:
    shows = with_results(Show.objects.public()).filter(date__lte=today, has_results=True)
    return shows.values_list(*_SHOWS.names)[:most]


@built_once
def _next_shows(*, today: date, most: int) -> QuerySet[Show, Any]:
    return _without_results().filter(date__gte=today)[:most]


@built_once
def _next_shows_among(ids: Collection[int], *, most: int) -> QuerySet[Show, Any]:
    return _without_results().filter(Among("pk", ids))[:most]


def _without_results() -> QuerySet[Show, Any]:
    shows = with_results(Show.objects.public()).filter(has_results=False)
    return shows.order_by("date", "pk").values_list(*_SHOWS.names)
