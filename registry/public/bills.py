"""Finds the shows on the front page, and the upcoming bouts of given fighters."""

from collections.abc import Collection
from dataclasses import dataclass

from django.utils import timezone

from registry.models import Show, ShowBout, ShowCorner
from registry.models.shows import SheetKind, SheetStatus
from registry.shows.posters import Heading, Names, PosterBout, bill_of, headings_of, with_results


@dataclass(frozen=True)
class BilledBout:
    show: Heading
    bout: PosterBout


def headline_shows(most: int) -> list[Heading]:
    """Return the next shows and the latest that have results, leaving room for one of the latter."""
    today, shows = timezone.localdate(), with_results(Show.objects.public())
    past = list(shows.filter(date__lte=today, has_results=True)[:most])
    ahead = shows.filter(date__gte=today, has_results=False).order_by("date", "pk")[: most - bool(past)]
    return headings_of([*ahead, *past][:most])


def upcoming_bouts(profile_ids: Collection[int], most: int) -> list[BilledBout]:
    """Return the next bouts that these people are billed for, as the shows' own pages have them."""
    ahead = with_results(Show.objects.public()).filter(date__gte=timezone.localdate(), has_results=False)
    corners = ShowCorner.objects.filter(
        profile__in=profile_ids,
        bout__sheet__kind=SheetKind.BILL,
        bout__sheet__status=SheetStatus.PUBLISHED,
        bout__sheet__show__in=ahead.values("pk"),
    )
    soonest = corners.order_by("bout__sheet__show__date", "bout").values_list("bout", "bout__sheet__show")
    show_of_bout, names = dict(soonest.distinct()[:most]), Names()
    bouts = ShowBout.objects.prefetch_related("corners__profile").in_bulk(show_of_bout)
    headings = {each.id: each for each in headings_of(ahead.filter(pk__in=show_of_bout.values()), names)}
    bill = bill_of([bouts[pk] for pk in show_of_bout if pk in bouts], names)
    return [
        BilledBout(headings[show_of_bout[each.facts.pk]], each)
        for each in bill
        if show_of_bout[each.facts.pk] in headings
    ]
