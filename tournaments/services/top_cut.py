"""Who is in an event's top cut, read from its stored standings."""

from collections.abc import Collection, Sequence

from tournaments.formats.event import Standing
from tournaments.formats.standings import WIN
from tournaments.models import Tournament


def qualifiers(event: Tournament, standings: Sequence[Standing], left_out: Collection[int]) -> list[int]:
    """Return the entries that make the cut, in the order in which they finished before it."""
    rows = [row for row in standings if row.entrant not in left_out]
    if event.groups > 1:
        # The knockout has reordered the standings, so this repeats how the groups were merged.
        seeds = dict(event.entries.values_list("pk", "seed"))
        rows.sort(key=lambda row: seeds[row.entrant] or 0)
        rows.sort(key=lambda row: (row.points, row.tiebreaks), reverse=True)
    rows.sort(key=lambda row: (row.rank, -row.points / (WIN * (row.wins + row.draws + row.losses) or 1)))
    return [row.entrant for row in rows[: event.cut or 0]]


def places_in_cut(event: Tournament) -> dict[int, int]:
    """Return the place, from 1, at which each entry made the cut. It is empty until the cut is made."""
    if event.cut_without is None:
        return {}
    return {id: place for place, id in enumerate(qualifiers(event, event.ranking, set(event.cut_without)), 1)}
