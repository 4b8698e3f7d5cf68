"""The pages on which two fighters are chosen and compared."""

from collections.abc import Iterator
from itertools import repeat
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from common.web.links import public_url
from games.trading.enums import STAT_LABELS
from registry.card_art.photo_urls import portrait
from registry.public import comparisons, lookup
from registry.public.comparisons import Side
from registry.views.my_card.overview import search_text
from registry.views.public.merge_redirects import follows_merged_fighter
from registry.views.public.pages import fighter_tile

MOST_OFFERED = 12
_FULL_STAT_BAR = 10


class Measure(NamedTuple):
    """One row of the tale of the tape."""

    label: str
    red: int
    blue: int
    scale: int = 1
    """The figure that fills a bar, unless either fighter's is higher."""

    @property
    def most(self) -> int:
        return max(self.red, self.blue, self.scale)


@require_safe
@follows_merged_fighter
def choose(request: HttpRequest, pk: int) -> HttpResponse:
    """Offer people to compare a fighter with: those of a name, or else their opponents and their peers."""
    profile, name = lookup.public_fighter(pk), search_text(request)
    others = lookup.listed_fighters().exclude(pk=pk).order_by("-tier_rank", "search_name", "id")
    if name:
        groups = [(_("Found"), list(others.search(name)[:MOST_OFFERED]))]
    else:
        met = comparisons.recent_opponents(profile, MOST_OFFERED)
        peers = others.filter(discipline=profile.discipline, tier_rank__lte=profile.tier_rank + 1)
        groups = [
            (_("Recent opponents"), sorted(others.filter(pk__in=met), key=lambda each: met.index(each.pk))),
            (_("In the same discipline"), list(peers.exclude(pk__in=met)[:MOST_OFFERED])),
        ]
    offered = [(heading, list(map(fighter_tile, people))) for heading, people in groups if people]
    context = {"compared": profile, "name": name, "groups": offered}
    return render(request, "registry/public/compare_with.html", context)


@require_safe
@follows_merged_fighter
def compare(request: HttpRequest, pk: int, other: int) -> HttpResponse:
    if pk == other:
        return redirect("registry:compare_with", pk)
    found = comparisons.compare(lookup.public_fighter(pk), lookup.public_fighter(other))
    context = {
        "comparison": found,
        "corners": [
            (colour, side, side.card and side.card.playable(), portrait(side.card) if side.card else "")
            for colour, side in (("red", found.red), ("blue", found.blue))
        ],
        "career": [Measure(*row) for row in _career(found.red, found.blue)],
        "stats": list(_stats(found.red, found.blue)),
        "address": public_url(request.path),
    }
    return render(request, "registry/public/comparison.html", context)


def _career(red: Side, blue: Side) -> Iterator[tuple[str, int, int]]:
    yield _("Won"), red.profile.wins, blue.profile.wins
    yield _("Lost"), red.profile.losses, blue.profile.losses
    yield _("Winning run"), red.profile.winning_run, blue.profile.winning_run
    rarer = (
        (_("Knockouts"), red.wins_by.knockout, blue.wins_by.knockout),
        (_("Submissions"), red.wins_by.submission, blue.wins_by.submission),
        (_("Decision wins"), red.wins_by.decision, blue.wins_by.decision),
        (_("Titles"), red.titles, blue.titles),
    )
    yield from (row for row in rarer if any(row[1:]))


def _stats(red: Side, blue: Side) -> Iterator[Measure]:
    if red.card and red.card.revision and blue.card and blue.card.revision:
        names = map(str, STAT_LABELS.values())
        yield from map(
            Measure, names, red.card.revision.stats, blue.card.revision.stats, repeat(_FULL_STAT_BAR)
        )
