"""Keeping clubmates apart in an event's first round."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import chain, zip_longest

from tournaments.formats import round_robin
from tournaments.formats.elimination import bracket_size
from tournaments.formats.plan import Format, Plan

Clubs = Mapping[int, str]
"""The club of each entrant who has one."""

_NO_CLUB = re.compile(
    r"\W*|n/?a|none|no (?:club|gym|team)|independent|unaffiliated|unattached", re.IGNORECASE
)


def is_no_club(text: str) -> bool:
    """Say whether this is what people write for their club when they have none."""
    return bool(_NO_CLUB.fullmatch(text))


def separate_clubmates(tables: Sequence[Sequence[int]], clubs: Clubs) -> list[tuple[int, ...]]:
    """Return the tables with seats traded between the nearest, until each club is spread evenly.

    The tables must differ in size by one at most. Of the clubmates at a table, the last moves first. A bye
    stays where it is.
    """
    seats = [list(table) for table in tables]
    played = [table for table in seats if len(table) > 1]
    counts = [Counter(clubs[who] for who in table if who in clubs) for table in played]

    def trade(home: int, club: str) -> bool:
        here = played[home]
        nearest = chain.from_iterable(zip_longest(range(home - 1, -1, -1), range(home + 1, len(played))))
        away = next((n for n in nearest if n is not None and counts[n][club] < counts[home][club] - 1), None)
        if away is None:
            return False
        there = played[away]
        chair = max(index for index, who in enumerate(here) if clubs.get(who) == club)
        other = min(
            (
                index
                for index, who in enumerate(there)
                if who not in clubs or counts[home][clubs[who]] < counts[away][clubs[who]]
            ),
            key=lambda index: abs(index - chair),
        )
        here[chair], there[other] = there[other], here[chair]
        for index in (home, away):
            counts[index] = Counter(clubs[who] for who in played[index] if who in clubs)
        return True

    has_traded = True
    while has_traded:
        has_traded, even = False, set()
        for home in reversed(range(len(played))):
            for club in list(counts[home]):
                if counts[home][club] > 1 and (club, counts[home][club]) not in even:
                    if trade(home, club):
                        has_traded = True
                    else:
                        even.add((club, counts[home][club]))
    return list(map(tuple, seats))


def seeds_with_clubmates_apart(plan: Plan, seeds: Sequence[int], clubs: Clubs) -> list[int]:
    """Return the seeds, traded so that clubmates are in different groups and different first matches.

    A Swiss keeps its seeds, since its first round is paired rather than drawn.
    """
    order = list(seeds)
    if plan.format == Format.SWISS:
        return order
    if plan.groups > 1:
        order = _trade_seeds(order, [groups_of(plan, order)], clubs)
    return _trade_seeds(order, first_matches(plan, order), clubs)


def groups_of(plan: Plan, seeds: Sequence[int]) -> list[list[int]]:
    """Return the members of each round-robin group, in seed order."""
    return list(round_robin.members_by_group(round_robin.deal_groups(seeds, plan.groups)).values())


def first_matches(plan: Plan, seeds: Sequence[int]) -> list[list[tuple[int, int]]]:
    """Return the first round of a knockout, or of each group."""
    if not plan.is_knockout:
        return [round_robin.first_round(members) for members in groups_of(plan, seeds)]
    last = bracket_size(len(seeds)) - 1
    return [[(seeds[top], seeds[last - top]) for top in range(last + 1 - len(seeds), (last + 1) // 2)]]


def clubmates_together(tables: Sequence[Sequence[int]], clubs: Clubs) -> list[list[int]]:
    """Return each set of clubmates who share a table."""
    found: dict[tuple[int, str], list[int]] = {}
    for index, table in enumerate(tables):
        for who in table:
            if who in clubs:
                found.setdefault((index, clubs[who]), []).append(who)
    return [mates for mates in found.values() if len(mates) > 1]


def _trade_seeds(order: Sequence[int], sets: Sequence[Sequence[Sequence[int]]], clubs: Clubs) -> list[int]:
    """Separate the clubmates within each set of tables, and give everybody the seed of their new seat."""
    taker: dict[int, int] = {}
    for tables in sets:
        taker.update(zip(chain(*tables), chain(*separate_clubmates(tables, clubs)), strict=True))
    return [taker.get(who, who) for who in order]
