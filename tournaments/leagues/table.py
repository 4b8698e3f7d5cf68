"""Working out a league's table from its nights' results, keeping each night's share of every total."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from math import inf


@dataclass(frozen=True, kw_only=True)
class Rules:
    """How a league scores. One that scores by place gives nothing for a match, and the other way round."""

    place_points: Sequence[int] = ()
    """The points for first place, second place and so on. Any later place scores none."""
    win_points: int = 0
    draw_points: int = 0
    attendance_points: int = 0
    best_nights: int | None = None
    """How many of a member's nights count, or None if all do."""


@dataclass(frozen=True)
class Finish:
    """How one member did on one night that they played."""

    member: int
    night: int
    """The night's number, from 1."""
    place: int
    wins: int = 0
    draws: int = 0
    losses: int = 0
    disqualified: bool = False
    entry: int = 0
    """The entry that they played under, which is only passed on."""


@dataclass(frozen=True)
class NightScore:
    """What a finish is worth, part by part."""

    finish: Finish
    for_place: int = 0
    for_wins: int = 0
    for_draws: int = 0
    for_attending: int = 0

    @property
    def points(self) -> int:
        return self.for_place + self.for_wins + self.for_draws + self.for_attending


@dataclass(frozen=True)
class Row:
    """One member's line in the table."""

    member: int
    place: int
    """Those whom neither points nor their best places can part share one."""
    points: int
    scores: Mapping[int, NightScore]
    """By night, in order, for each night that they played."""
    counted: frozenset[int]
    """The nights whose scores make up their points."""
    best_places: tuple[int, ...]
    """Their places on all their nights, best first, which settle a tie on points."""


def table(rules: Rules, finishes: Iterable[Finish]) -> list[Row]:
    """Return a row for everybody who has played, best first. Those who share a place are in order of id."""
    scores: defaultdict[int, dict[int, NightScore]] = defaultdict(dict)
    # Somebody who was entered twice on one night keeps the better place, which comes last here.
    for finish in sorted(finishes, key=lambda each: (each.night, -each.place)):
        scores[finish.member][finish.night] = score(rules, finish)
    counted = {member: _counted(rules, its) for member, its in scores.items()}
    points = {member: sum(scores[member][night].points for night in counted[member]) for member in scores}
    places = {member: _best_places(its.values()) for member, its in scores.items()}

    def merit(member: int) -> tuple[float, ...]:
        # Any place at all beats having run out of nights to compare.
        return -points[member], *places[member], inf

    rows: list[Row] = []
    for _, level in groupby(sorted(sorted(scores), key=merit), merit):
        place = len(rows) + 1
        rows += [Row(who, place, points[who], scores[who], counted[who], places[who]) for who in level]
    return rows


def score(rules: Rules, finish: Finish) -> NightScore:
    """Return what one finish is worth. Everybody who shares a place gets that place's points."""
    if finish.disqualified:
        return NightScore(finish)
    return NightScore(
        finish,
        for_place=rules.place_points[finish.place - 1] if finish.place <= len(rules.place_points) else 0,
        for_wins=rules.win_points * finish.wins,
        for_draws=rules.draw_points * finish.draws,
        for_attending=rules.attendance_points,
    )


def _counted(rules: Rules, scores: Mapping[int, NightScore]) -> frozenset[int]:
    """Return the nights that count. Of two with the same points, the earlier does."""
    return frozenset(sorted(scores, key=lambda night: (-scores[night].points, night))[: rules.best_nights])


def _best_places(scores: Iterable[NightScore]) -> tuple[int, ...]:
    return tuple(sorted(each.finish.place for each in scores if not each.finish.disqualified))
