"""The clubs of an event's entrants, and the clubmates whom its draw does not keep apart."""

from collections.abc import Sequence
from itertools import chain

from django.utils.translation import gettext

from games.text import fold, listed
from tournaments.formats import table_seating
from tournaments.formats.clubs import (
    Clubs,
    clubmates_together,
    first_matches,
    groups_of,
    is_no_club,
    separate_clubmates,
)
from tournaments.formats.match import Bracket
from tournaments.formats.plan import Format
from tournaments.formats.swiss_pairing import Player, Tables
from tournaments.models import Phase, Tournament
from tournaments.services.access import entries_by_id

_NAMED = 8


def clubs_to_separate(event: Tournament) -> Clubs:
    """Return each entry's club, in a form to compare, if the event keeps clubmates apart."""
    if not event.clubs_apart:
        return {}
    clubs = ((id, fold(club)) for id, club in event.entries.exclude(club="").values_list("pk", "club"))
    return {id: club for id, club in clubs if not is_no_club(club)}


def club_warnings(event: Tournament, seeds: Sequence[int]) -> list[str]:
    """Return a sentence about any clubmates who meet in the first round of a field so seeded."""
    clubs, plan = clubs_to_separate(event), event.plan
    if not clubs or len(seeds) < 2 * plan.groups:
        return []
    if plan.groups > 1:
        return _warning(event, groups_of(plan, seeds), clubs)
    if plan.format != Format.SWISS:
        return _warning(event, list(chain(*first_matches(plan, seeds))), clubs)
    if event.status == Phase.RUNNING:
        published = event.matches.filter(bracket=Bracket.SWISS, round=1).values_list("sides", flat=True)
        return _warning(event, list(published) or event.draft or [], clubs)
    # Pairing a large field takes too long for a page, and with no results its outcome is known.
    half = len(seeds) // 2
    tables: Tables = list(zip(seeds[:half], seeds[half:], strict=False))
    if plan.table_size > 2:
        tables = table_seating.seat([Player(id) for id in seeds], plan.table_size)
    return _warning(event, separate_clubmates(tables, clubs), clubs)


def _warning(event: Tournament, tables: Sequence[Sequence[int]], clubs: Clubs) -> list[str]:
    sets = clubmates_together(tables, clubs)
    if not sets:
        return []
    entries = entries_by_id(event, (id for mates in sets[:_NAMED] for id in mates))
    named = [
        f"{listed(entries[id].name for id in sorted(mates))} ({entries[mates[0]].club})"
        for mates in sets[:_NAMED]
    ]
    if len(sets) > _NAMED:
        named.append(gettext("and %(count)d more") % {"count": len(sets) - _NAMED})
    sentence = gettext("Not all clubmates are kept apart. These meet in the first round: %(who)s.")
    if event.groups > 1:
        sentence = gettext("Not all clubmates are kept apart. These share a group: %(who)s.")
    return [sentence % {"who": "; ".join(named)}]
