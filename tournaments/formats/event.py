"""Deriving all of an event's matches and standings from its seeds and results."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from operator import attrgetter
from typing import NamedTuple

from django.db.models import TextChoices

from common.errors import Refused
from tournaments.formats import clubs, round_robin, swiss_pairing, table_seating
from tournaments.formats.cut_seeding import CutRule, Qualifier, bracket_order
from tournaments.formats.elimination import Knockout
from tournaments.formats.match import NOBODY, Bracket, Match, result_for
from tournaments.formats.plan import Format, Plan
from tournaments.formats.standings import Scoreboard
from tournaments.formats.swiss_pairing import Player, Tables


class Step(TextChoices):
    """What an event needs next."""

    PLAY = "play"
    PAIR = "pair"
    CUT = "cut"
    DONE = "done"


@dataclass(frozen=True, kw_only=True)
class Facts:
    """Everything that has happened in an event, from which `derive` works out the rest."""

    seeds: Sequence[int]
    matches: Mapping[str, Match] = field(default_factory=dict)
    """The matches by key, as last derived, with any results entered since.

    Swiss pairings are taken from here. Every other match is worked out afresh, and takes only its result.
    """
    absent: frozenset[int] = frozenset()
    """The entrants who have dropped or been disqualified."""
    disqualified: frozenset[int] = frozenset()
    cut_without: frozenset[int] | None = None
    """The entrants who were absent when the cut was made, or None until it is made.

    A later drop is a walkover, and reseeds nothing.
    """
    cut_rule: CutRule = CutRule.WHOLE_BRACKET
    clubs: Mapping[int, str] = field(default_factory=dict)
    """The club of each entrant who is to be kept from clubmates in the first Swiss round."""


class Standing(NamedTuple):
    """One entrant's row in the standings."""

    entrant: int
    place: int | None
    """The overall place, which is None while the entrant is still in a knockout."""
    group: int
    rank: int
    """The position within the group or the Swiss, before any cut."""
    points: int
    wins: int
    draws: int
    losses: int
    tiebreaks: tuple[float, ...]


@dataclass(frozen=True)
class EventState:
    """All that follows from an event's facts: its matches, its standings and what it needs next."""

    matches: list[Match]
    standings: list[Standing]
    step: Step
    scoreboard: Scoreboard
    cut_stands: bool = False
    """Whether the cut has been made, and every match before it still has a result."""

    @property
    def rounds_paired(self) -> int:
        return max((match.round for match in self.matches if match.bracket == Bracket.SWISS), default=0)


def derive(plan: Plan, facts: Facts) -> EventState:
    """Return the matches, the standings and the next step that follow from the facts."""
    if plan.is_knockout:
        knockout = _knockout(plan, plan.format, facts.seeds, facts)
        scoreboard = Scoreboard(
            facts.seeds, (match for match in knockout.matches if len(match.entrants) == 2)
        )
        table = [Standing(who, None, 1, 0, 0, *scoreboard.tallies[who].record, ()) for who in facts.seeds]
        return EventState(
            knockout.matches, _with_places(table, knockout, facts), _step(knockout.matches), scoreboard
        )

    group_of = round_robin.deal_groups(facts.seeds, plan.groups)
    if plan.format == Format.SWISS:
        matches = _swiss_matches(facts)
    else:
        matches = round_robin.matches(group_of, facts.matches, facts.absent)
    scoreboard = Scoreboard(facts.seeds, matches, plan.table_size)
    table = _ranked_table(plan, scoreboard, group_of)
    step = _step(matches)
    if step == Step.DONE and facts.cut_without is None:
        step = Step.PAIR if _has_more_rounds(plan, facts, matches) else Step.CUT if plan.cut else Step.DONE
    if step != Step.DONE or facts.cut_without is None:
        return EventState(matches, _with_places(table, None, facts), step, scoreboard)

    qualified = [row for row in table if row.entrant not in facts.cut_without][: plan.cut]
    order = bracket_order(tuple(Qualifier(row.group, row.rank) for row in qualified), facts.cut_rule)
    knockout = _knockout(plan, plan.cut_format, [qualified[index].entrant for index in order], facts)
    standings = _with_places(table, knockout, facts)
    return EventState(
        matches + knockout.matches, standings, _step(knockout.matches), scoreboard, cut_stands=True
    )


def next_round(plan: Plan, facts: Facts, state: EventState, *, allow_rematches: bool = False) -> Tables:
    """Return the tables of the next Swiss round, with clubmates kept apart if it is the first."""
    return pairing_of(plan, facts, state, allow_rematches=allow_rematches)()


def pairing_of(
    plan: Plan, facts: Facts, state: EventState, *, allow_rematches: bool = False
) -> Callable[[], Tables]:
    """Return the work of `next_round` as a call that is small enough to send to another process."""
    players = [player_of(state, row.entrant) for row in state.standings if row.entrant not in facts.absent]
    rounds_after = plan.rounds_for(len(facts.seeds)) - state.rounds_paired - 1
    apart = None if state.rounds_paired else facts.clubs
    return partial(_pair, players, plan.table_size, allow_rematches, rounds_after, apart)


def _pair(
    players: list[Player],
    table_size: int,
    allow_rematches: bool,
    rounds_after: int,
    apart: Mapping[int, str] | None,
) -> Tables:
    if table_size > 2:
        tables = table_seating.seat(players, table_size)
    else:
        tables = swiss_pairing.pair(players, allow_rematches=allow_rematches, rounds_after=rounds_after)
    return tables if apart is None else clubs.separate_clubmates(tables, apart)


def reranked(
    plan: Plan,
    standings: Sequence[Standing],
    scoreboard: Scoreboard,
    *,
    changed: Iterable[int],
    seeds: Sequence[int],
    disqualified: Set[int],
) -> list[Standing]:
    """Return the standings of a Swiss before its cut, once the figures of a few entrants have changed.

    The scoreboard need hold only those entrants and their opponents.
    """
    rows = {row.entrant: row for row in standings}
    for who in changed:
        tally = scoreboard.tallies[who]
        tiebreaks = tuple(scoreboard.tiebreak(who, each) for each in plan.tiebreaks)
        rows[who] = Standing(who, None, 1, 0, tally.points, *tally.record, tiebreaks)
    order = sorted((rows[who] for who in seeds), key=attrgetter("points", "tiebreaks"), reverse=True)
    ranked = sorted(enumerate(order, 1), key=lambda each: each[1].entrant in disqualified)
    return [Standing(row.entrant, place, 1, rank, *row[4:]) for place, (rank, row) in enumerate(ranked, 1)]


def repair_draft(plan: Plan, facts: Facts, state: EventState, draft: Sequence[Sequence[int]]) -> Tables:
    """Return a round's unpublished pairings, adjusted for any drop or late entry since they were made.

    Pairs that are whole stay as they are, unless that leaves the rest a rematch or a second bye.
    """
    present = [row.entrant for row in state.standings if row.entrant not in facts.absent]
    if set(present) == {entrant for table in draft for entrant in table}:
        return list(map(tuple, draft))
    if plan.table_size > 2:
        return next_round(plan, facts, state)
    whole: Tables = [tuple(table) for table in draft if len(table) == 2 and facts.absent.isdisjoint(table)]
    seated = {entrant for table in whole for entrant in table}
    loose = [player_of(state, entrant) for entrant in present if entrant not in seated]
    with suppress(Refused):
        rest = swiss_pairing.pair(loose)
        if not any(player.byes and (player.id,) in rest for player in loose):
            return whole + rest
    return next_round(plan, facts, state, allow_rematches=True)


def player_of(state: EventState, entrant: int) -> Player:
    """Return what Swiss pairing needs to know about an entrant."""
    tally = state.scoreboard.tallies[entrant]
    byes = sum(score.is_bye for score in tally.scores)
    return Player(entrant, tally.points, frozenset(tally.opponents), byes)


def swiss_match(round: int, position: int, table: Sequence[int]) -> Match:
    sides = tuple(table) if len(table) > 1 else (table[0], NOBODY)
    return Match(f"s{round}-{position}", Bracket.SWISS, round, position, f"Round {round}", sides)


def with_round(facts: Facts, round: int, tables: Sequence[Sequence[int]]) -> Facts:
    """Return the facts with a Swiss round of these tables added."""
    added = (swiss_match(round, position, table) for position, table in enumerate(tables, 1))
    return replace(facts, matches={**facts.matches, **{match.key: match for match in added}})


def _knockout(plan: Plan, format: Format, seeds: Sequence[int], facts: Facts) -> Knockout:
    double = format == Format.DOUBLE_ELIMINATION
    return Knockout(
        seeds, facts.matches, facts.absent, double=double, third_place=plan.third_place, reset=plan.reset
    )


def _step(matches: Sequence[Match]) -> Step:
    return Step.DONE if all(match.result for match in matches) else Step.PLAY


def _swiss_matches(facts: Facts) -> list[Match]:
    paired = [match for match in facts.matches.values() if match.bracket == Bracket.SWISS]
    paired.sort(key=lambda match: (match.round, match.position))
    matches = []
    for match in paired:
        result = result_for(match.sides, match, facts.absent)
        unchanged = result is match.result and match.ready == (result is None)
        matches.append(match if unchanged else replace(match, result=result, ready=result is None))
    return matches


def _has_more_rounds(plan: Plan, facts: Facts, matches: Sequence[Match]) -> bool:
    if plan.format != Format.SWISS or len(facts.seeds) - len(facts.absent) < 2:
        return False
    return (matches[-1].round if matches else 0) < plan.rounds_for(len(facts.seeds))


def _ranked_table(plan: Plan, scoreboard: Scoreboard, group_of: Mapping[int, int]) -> list[Standing]:
    """Return the standings before any cut, ordered by points, then each tiebreak, then seed.

    Every group's winner comes before any runner-up.
    """
    order = plan.tiebreaks
    tallies = scoreboard.tallies
    tiebreaks = {who: tuple(scoreboard.tiebreak(who, each) for each in order) for who in tallies}
    rows = []
    ranked: Counter[int] = Counter()
    for who in sorted(tallies, key=lambda who: (tallies[who].points, tiebreaks[who]), reverse=True):
        tally, group = tallies[who], group_of[who]
        ranked[group] += 1
        rows.append(Standing(who, None, group, ranked[group], tally.points, *tally.record, tiebreaks[who]))
    # Groups may differ in size, so between them it is points a match that count.
    return sorted(rows, key=lambda row: (row.rank, -row.points / (tallies[row.entrant].possible or 1)))


def _with_places(table: Sequence[Standing], knockout: Knockout | None, facts: Facts) -> list[Standing]:
    """Give each row its place: first the knockout's, then the table's order, and the disqualified last."""
    earned = knockout.places() if knockout else {}
    barred = [row for row in table if row.entrant in facts.disqualified]
    rest = [row for row in table if row.entrant not in facts.disqualified]
    in_knockout = sorted(
        (row for row in rest if row.entrant in earned), key=lambda row: earned[row.entrant] or 0
    )
    vacated = [place for row in barred if (place := earned.get(row.entrant))]
    placed = []
    for row in in_knockout:
        place = earned[row.entrant]
        placed.append(row._replace(place=place and place - sum(other < place for other in vacated)))
    others = [row for row in rest if row.entrant not in earned] + barred
    return placed + [row._replace(place=place) for place, row in enumerate(others, len(placed) + 1)]
