"""Reading a league's nights and roster, and joining them to its table for pages, the API and exports."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from django.db.models.functions import Coalesce

from tournaments.formats.match import ABSENT, How
from tournaments.leagues.table import Finish, NightScore, Row, Rules, table
from tournaments.models import (
    Entry,
    EntryStatus,
    League,
    LeagueMember,
    Phase,
    Scoring,
    StoredMatch,
    Tournament,
)
from tournaments.models.entry import FIELD_STATUSES


@dataclass(frozen=True)
class Night:
    """One of a league's events, other than its final."""

    number: int
    event: Tournament

    @property
    def counts(self) -> bool:
        return self.event.status == Phase.FINISHED


@dataclass(frozen=True)
class Cell:
    """One member's score on one finished night, which is None if they did not play."""

    night: Night
    score: NightScore | None
    counted: bool


@dataclass(frozen=True)
class ShownRow:
    """A row of the table, with its member and the nights that have finished."""

    row: Row
    member: LeagueMember
    nights: Sequence[Night]

    @property
    def cells(self) -> list[Cell]:
        row = self.row
        return [Cell(each, row.scores.get(each.number), each.number in row.counted) for each in self.nights]

    @property
    def played(self) -> list[Cell]:
        return [cell for cell in self.cells if cell.score]


class Season:
    """A league as it stands. Each part is read when first wanted, in a fixed number of queries."""

    def __init__(self, league: League) -> None:
        self.league = league

    @cached_property
    def events(self) -> list[Tournament]:
        """The league's events in order of date, leaving out any that was cancelled."""
        events = self.league.events.exclude(status=Phase.CANCELLED).defer("draft")
        return list(events.order_by(Coalesce("starts_at", "created_at"), "id"))

    @cached_property
    def nights(self) -> list[Night]:
        events = (event for event in self.events if not event.is_league_final)
        return [Night(number, event) for number, event in enumerate(events, 1)]

    @cached_property
    def finished_nights(self) -> list[Night]:
        return [night for night in self.nights if night.counts]

    @cached_property
    def final(self) -> Tournament | None:
        return next((event for event in self.events if event.is_league_final), None)

    @cached_property
    def members(self) -> dict[int, LeagueMember]:
        """Everybody on the roster by id, with those who were merged into somebody else."""
        return self.league.members.select_related("user").in_bulk()

    @cached_property
    def member_of(self) -> dict[int | None, int]:
        """The id of the member who gets each account's results."""
        return {each.user_id: each.merged_into_id or each.pk for each in self.members.values()}

    @cached_property
    def finishes(self) -> list[Finish]:
        return list(self._finishes())

    @cached_property
    def rows(self) -> list[ShownRow]:
        """The table, best first."""
        rows = table(rules_of(self.league), self.finishes)
        return [ShownRow(row, self.members[row.member], self.finished_nights) for row in rows]

    def row_of(self, member_id: int | None) -> ShownRow | None:
        return next((each for each in self.rows if each.member.pk == member_id), None)

    def played_last(self, night: Tournament) -> set[int | None]:
        """Return the ids of the members who were in the draw of the last night to begin, besides this one."""
        begun = [each.event for each in self.nights if each.event.is_drawn and each.event != night]
        accounts = Entry.objects.filter(tournament__in=begun[-1:], status__in=FIELD_STATUSES)
        return {self.member_of.get(user) for user in accounts.values_list("user", flat=True)}

    def in_table_order(self, entries: Sequence[Entry]) -> list[Entry]:
        """Return the entries as the table ranks them, and then those who are not in it."""
        rank: dict[int | None, int] = {each.member.pk: index for index, each in enumerate(self.rows)}
        return sorted(entries, key=lambda entry: rank.get(self.member_of.get(entry.user_id), len(rank)))

    def _finishes(self) -> Iterator[Finish]:
        events = {night.event.pk: night.event for night in self.finished_nights}
        rows = Entry.objects.filter(tournament__in=list(events)).values_list("pk", "user", "status")
        entries = {pk: (self.member_of.get(user), status) for pk, user, status in rows}
        not_played = _matches_not_played(events)
        for night in self.finished_nights:
            for each in night.event.ranking:
                member, status = entries[each.entrant]
                record = each.wins, each.draws, each.losses
                if member and each.place and sum(record) > not_played[each.entrant]:
                    is_barred = status == EntryStatus.DISQUALIFIED
                    yield Finish(member, night.number, each.place, *record, is_barred, each.entrant)


def rules_of(league: League) -> Rules:
    by_place = league.scoring == Scoring.PLACE
    return Rules(
        place_points=league.place_points if by_place else (),
        win_points=0 if by_place else league.win_points,
        draw_points=0 if by_place else league.draw_points,
        attendance_points=league.attendance_points,
        best_nights=league.best_nights,
    )


def _matches_not_played(events: dict[int, Tournament]) -> Counter[int]:
    """Count the byes and absences in each entrant's record. Somebody with nothing else never came."""
    unplayed = [how.value for how in How if how != How.PLAYED]
    counts: Counter[int] = Counter()
    for row in StoredMatch.objects.filter(tournament__in=list(events), result__how__in=unplayed):
        match = row.as_match()
        assert match.result
        # A knockout's record leaves out its byes, and any other record the matches after the cut.
        is_knockout = events[row.tournament_id].plan.is_knockout
        if len(match.entrants) == 2 if is_knockout else not match.is_knockout:
            sides = zip(match.sides, match.result.places, strict=True)
            counts.update(
                who for who, place in sides if who and (place == ABSENT or match.result.how == How.BYE)
            )
    return counts
