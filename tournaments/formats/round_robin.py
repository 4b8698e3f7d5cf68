"""Round robins, in which everybody meets everybody else in their group."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence, Set
from itertools import islice

from tournaments.formats.match import NOBODY, Bracket, Match, result_for


def deal_groups(seeds: Sequence[int], groups: int) -> dict[int, int]:
    """Return each entrant's group, from 1. Seeds are dealt back and forth, so that the groups are even."""
    snake = [*range(1, groups + 1), *range(groups, 0, -1)]
    return {entrant: snake[index % len(snake)] for index, entrant in enumerate(seeds)}


def members_by_group(group_of: Mapping[int, int]) -> dict[int, list[int]]:
    """Return each group's entrants, in the order in which they were given."""
    members: dict[int, list[int]] = {}
    for entrant, group in group_of.items():
        members.setdefault(group, []).append(entrant)
    return members


def matches(group_of: Mapping[int, int], stored: Mapping[str, Match], absent: Set[int]) -> list[Match]:
    """Return every group's matches. `group_of` must be in seed order.

    A match is ready once both entrants have finished their earlier ones. It then stays ready, even if a late
    entry or a reopened match gives one of them an earlier one.
    """
    members = members_by_group(group_of)
    fixtures = [(round, group, pair) for group in members for round, pair in _circle_schedule(members[group])]
    playing = {
        each.sides
        for each in stored.values()
        if each.bracket == Bracket.GROUP and each.ready and not result_for(each.sides, each, absent)
    }
    busy = {entrant for pair in playing for entrant in pair}
    found = []
    in_round: Counter[int] = Counter()
    for round, group, pair in sorted(fixtures, key=lambda fixture: fixture[:2]):
        key = f"g{pair[0]}-{pair[1]}"
        result = result_for(pair, stored.get(key), absent)
        ready = result is None and (pair in playing or busy.isdisjoint(pair))
        if result is None:
            busy.update(pair)
        in_round[round] += 1
        title = f"Round {round}"
        found.append(Match(key, Bracket.GROUP, round, in_round[round], title, pair, result, group, ready))
    return found


def first_round(members: Sequence[int]) -> list[tuple[int, int]]:
    return [pair for _, pair in islice(_circle_schedule(members), len(members) // 2)]


def _circle_schedule(members: Sequence[int]) -> Iterator[tuple[int, tuple[int, int]]]:
    """Yield each pair with its round, by the circle method.

    The top seed stays put while the rest rotate, and meets the second seed last.
    """
    seats = [*members, NOBODY] if len(members) % 2 else members
    ring = list(range(len(seats)))
    for round in range(1, len(seats)):
        for index in range(len(seats) // 2):
            higher, lower = sorted((ring[index], ring[-1 - index]))
            if seats[lower] != NOBODY:
                yield round, (seats[higher], seats[lower])
        ring.insert(1, ring.pop())
