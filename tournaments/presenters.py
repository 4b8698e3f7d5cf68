"""Matches, entries and standings with their names joined on, for pages, the API and exports alike."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast
from django.utils.translation import gettext, pgettext_lazy

from accounts.models import User
from tournaments.formats.event import Facts, Standing, derive
from tournaments.formats.match import ABSENT, NOBODY, QUALIFYING, Bracket, How, Match
from tournaments.formats.plan import Tiebreak
from tournaments.formats.titles import title_in_words
from tournaments.leagues.wording import passed_over_warnings
from tournaments.models import (
    BoutState,
    Entry,
    EntryStatus,
    MatchBout,
    Phase,
    Report,
    StoredMatch,
    Tournament,
)
from tournaments.models.match import result_from_json
from tournaments.reports.wording import group_name, result_line
from tournaments.services.access import entries_by_id, entries_of, may_see_list, organises
from tournaments.services.clubs import club_warnings
from tournaments.services.seeding import in_draw_order, in_seed_order
from tournaments.services.top_cut import places_in_cut

RATES = (Tiebreak.OPPONENTS, Tiebreak.BOUTS, Tiebreak.OPPONENTS_BOUTS)
_WON = pgettext_lazy("a win, in a bracket", "W")
_DRAWN = pgettext_lazy("a draw, in a bracket", "D")
_LOST = pgettext_lazy("a loss, in a bracket", "L")
_DISQUALIFIED = pgettext_lazy("short for disqualified", "DQ")
_FORFEITED = pgettext_lazy("short for a forfeit", "FF")


@dataclass(frozen=True)
class ShownSide:
    """One side of a match as it is shown: an entrant, or a placeholder such as “Bye”."""

    entry: Entry | None
    text: str
    place: int | None = None
    mark: str = ""
    """The bouts won, or a letter for the outcome."""
    won: bool = False
    seed: int | None = None
    """The entrant's seed, or in a top cut, the place at which they qualified."""


@dataclass(frozen=True)
class ShownMatch:
    """A match with its entrants and bouts. A provisional match, which is not stored, has no `row`."""

    match: Match
    entries: Mapping[int, Entry]
    row: StoredMatch | None = None
    bouts: Sequence[MatchBout] = ()
    places_in_cut: Mapping[int, int] = field(default_factory=dict)

    @cached_property
    def sides(self) -> list[ShownSide]:
        return [self._side(index) for index in range(len(self.match.sides))]

    @property
    def line(self) -> str:
        """Return the result in words, or nothing if there is none yet."""
        return result_line(self.match, self.match.result, self.entries) if self.match.result else ""

    @property
    def live_bout(self) -> int | None:
        return next((link.bout_id for link in self.bouts if link.state == BoutState.OPEN), None)

    @property
    def is_contested(self) -> bool:
        """Say whether every side has an entrant."""
        return all(self.match.sides)

    def _side(self, index: int) -> ShownSide:
        id, match, result = self.match.sides[index], self.match, self.match.result
        if id is None:
            awaits = match.awaits[index] if match.awaits else ""
            return ShownSide(None, title_in_words(awaits) if awaits else gettext("To be decided"))
        if id == NOBODY:
            return ShownSide(None, gettext("Bye"))
        entry = self.entries[id]
        seed = self.places_in_cut.get(id, entry.seed) if match.is_knockout else entry.seed
        if result is None:
            return ShownSide(entry, entry.name, seed=seed)
        place, won = result.places[index], match.winner == id
        mark = str(_WON if won else _DRAWN if place == 1 else _LOST)
        if result.how == How.BYE:
            mark = ""
        elif place == ABSENT:
            mark = str(_DISQUALIFIED if entry.status == EntryStatus.DISQUALIFIED else _FORFEITED)
        elif len(match.sides) > 2:
            mark = str(place)
        elif sum(result.wins) > 1:
            mark = str(result.wins[index])
        return ShownSide(entry, entry.name, place, mark, won, seed)


def shown_matches(event: Tournament, rows: Iterable[StoredMatch]) -> list[ShownMatch]:
    """Return the matches with their names and bouts, in a few queries however many there are."""
    rows = list(rows)
    entries = entries_by_id(event, (id for row in rows for id in row.sides))
    bouts: dict[int | None, list[MatchBout]] = {}
    if event.is_online:
        for link in event.bouts.filter(match__in=[row.pk for row in rows if row.ready or row.result]):
            bouts.setdefault(link.match_id, []).append(link)
    places = places_in_cut(event) if any(row.bracket not in QUALIFYING for row in rows) else {}
    return [ShownMatch(row.as_match(), entries, row, bouts.get(row.pk, ()), places) for row in rows]


def matches_in_order(event: Tournament) -> QuerySet[StoredMatch]:
    """Return every match that has or will have somebody in it, in the order of the draw."""
    return event.matches.exclude(sides=[NOBODY, NOBODY]).order_by("id")


def provisional_draw(event: Tournament) -> list[ShownMatch]:
    """Return a knockout's matches as they would be drawn now. There are none once it has started."""
    if not (event.is_ahead and event.plan.is_knockout):
        return []
    entries = {entry.pk: entry for entry in in_draw_order(event)}
    for seed, entry in enumerate(entries.values(), 1):
        entry.seed = seed
    matches = derive(event.plan, Facts(seeds=list(entries))).matches if len(entries) > 1 else []
    return [ShownMatch(match, entries) for match in matches]


def draw_warnings(event: Tournament) -> list[str]:
    """Return the organisers' warnings about who is in the draw and who meets whom."""
    is_unplayed_final = event.is_league_final and event.is_ahead
    return [*(passed_over_warnings(event) if is_unplayed_final else []), *_clubmate_warnings(event)]


def _clubmate_warnings(event: Tournament) -> list[str]:
    """Return warnings of clubmates who meet, until the first round is over."""
    if not event.clubs_apart:
        return []
    if event.is_ahead:
        return club_warnings(event, [entry.pk for entry in in_draw_order(event)])
    if event.status != Phase.RUNNING or event.cut_without is not None:
        return []
    first_round = event.matches.filter(round=1).exclude(bracket=Bracket.LOWER)
    if first_round.exists() and not first_round.filter(result__isnull=True).exists():
        return []
    seeds = event.entries.filter(seed__isnull=False).order_by("seed").values_list("pk", flat=True)
    return club_warnings(event, list(seeds))


def being_played(event: Tournament) -> QuerySet[StoredMatch]:
    return event.matches.filter(ready=True).order_by("table", "id")


def with_entry(rows: QuerySet[StoredMatch], entry_ids: Iterable[int]) -> QuerySet[StoredMatch]:
    """Return those of the matches that have any of these entries in them."""
    # SQLite cannot look inside a JSON list, but for one entry a search of its text rules out most rows.
    wanted = set(entry_ids)
    if len(wanted) == 1:
        rows = rows.alias(as_text=Cast("sides", TextField())).filter(as_text__contains=str(*wanted))
    return rows.filter(
        pk__in=[pk for pk, sides in rows.values_list("pk", "sides") if not wanted.isdisjoint(sides)]
    )


def next_match(event: Tournament, entry: Entry) -> ShownMatch | None:
    rows = with_entry(event.matches.filter(result__isnull=True), [entry.pk]).order_by("-ready", "round")
    return next(iter(shown_matches(event, rows[:1])), None)


def last_match(event: Tournament, entry: Entry) -> ShownMatch | None:
    rows = with_entry(event.matches.filter(result__isnull=False), [entry.pk]).order_by("-id")
    return next(iter(shown_matches(event, rows[:1])), None)


def has_guests(event: Tournament) -> bool:
    return event.entries.exclude(key="").exists()


def roster(event: Tournament) -> list[Entry]:
    """Return the field by seed, and then everybody else in the order in which they joined.

    Before the start the seeds are provisional, and are set on these objects without being saved.
    """
    everybody = entries_of(event)
    if not event.is_ahead:
        return sorted(everybody, key=lambda entry: (entry.seed is None, entry.seed))
    entered, rest = in_seed_order(event), list(everybody.exclude(status=EntryStatus.ENTERED))
    for seed, entry in enumerate(entered, 1):
        entry.seed = seed
    for entry in rest:
        entry.seed = None
    return entered + rest


def lineup_of(event: Tournament, entry: Entry, viewer: User | None) -> list[str] | None:
    """Return the entry's line-up in words, or None if it has none that the viewer may see."""
    if entry.lineup is None or not may_see_list(event, entry, viewer):
        return None
    return event.adapter.describe_lineup(entry.lineup)


def lineup_name_of(event: Tournament, entry: Entry, viewer: User | None) -> str | None:
    """Return the line-up's name if the viewer is its entrant or an organiser.

    A private deck's name stays private even when the lists are made public.
    """
    is_own = viewer is not None and entry.user_id == viewer.pk
    return entry.lineup_name if entry.lineup_name and (is_own or organises(event, viewer)) else None


def caution_for(event: Tournament, entry: Entry, viewer: User | None) -> str | None:
    """Return the warning about a line-up that is legal but unwise, if the viewer may see the line-up."""
    if entry.lineup is None or not may_see_list(event, entry, viewer):
        return None
    caution = event.adapter.caution(event.terms, entry.lineup)
    return caution.message if caution else None


def reports_on(event: Tournament, each: ShownMatch, viewer: User | None) -> list[tuple[Report, str]]:
    """Return each player's report with its result in words, if the viewer is a player or an organiser."""
    plays = viewer and any(side.entry and side.entry.user_id == viewer.pk for side in each.sides)
    if each.row is None or not (plays or organises(event, viewer)):
        return []
    reports = each.row.reports.select_related("entry__user")
    return [
        (report, result_line(each.match, result_from_json(report.result), each.entries)) for report in reports
    ]


@dataclass(frozen=True)
class ShownStanding:
    """A row of the standings, with its entry and its tiebreaks by name."""

    standing: Standing
    entry: Entry
    tiebreaks: dict[str, float]

    @property
    def figures(self) -> dict[str, str]:
        return {key: format_tiebreak(Tiebreak(key), value) for key, value in self.tiebreaks.items()}

    @property
    def group(self) -> str:
        return group_name(self.standing.group)


def shown_standings(event: Tournament, standings: Iterable[Standing]) -> list[ShownStanding]:
    standings = list(standings)
    entries = entries_by_id(event, (row.entrant for row in standings))
    keys = [tiebreak.value for tiebreak in event.plan.tiebreaks]
    return [
        ShownStanding(row, entries[row.entrant], dict(zip(keys, row.tiebreaks, strict=True)))
        for row in standings
    ]


def format_tiebreak(tiebreak: Tiebreak, value: float) -> str:
    return f"{value:.2%}" if tiebreak in RATES else f"{value:g}"
