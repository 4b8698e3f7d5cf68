"""Seeding the top cut's bracket so that those from the same group meet late.

A stored bracket is checked by deriving it again. So a rule here never changes: add another to `CutRule`.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache
from random import Random
from typing import NamedTuple

from django.db.models import IntegerChoices

from tournaments.formats.elimination import bracket_size, seed_order

_SEARCH_BUDGET = 8192
"""How many places the search may fill, over all its attempts."""
_NOISE_PER_ATTEMPT = 0.25
"""How many more places from the standings each attempt of the search may move an entrant."""


class CutRule(IntegerChoices):
    FIRST_ROUND = 1, "Group-mates are apart in the first round"
    WHOLE_BRACKET = 2, "Group-mates meet as late as the bracket allows"


class Qualifier(NamedTuple):
    group: int
    rank: int
    """The entrant's position within their group, from 1."""


@lru_cache(maxsize=32)
def bracket_order(qualifiers: tuple[Qualifier, ...], rule: CutRule) -> Sequence[int]:
    """Return who has each seed of the bracket, as indexes into the qualifiers, who are given best first."""
    groups = [each.group for each in qualifiers]
    if len(set(groups)) in (1, len(groups)):
        return range(len(groups))
    if rule == CutRule.FIRST_ROUND:
        return _apart_in_the_first_round(groups)
    return _trading_equal_ranks(qualifiers) or _trading_neighbours(list(range(len(groups))), groups)


def _apart_in_the_first_round(groups: Sequence[int]) -> list[int]:
    """Trade lower seeds until no first match is between group-mates, where that can be done."""
    order = list(range(len(groups)))
    last = bracket_size(len(order)) - 1
    lower = range((last + 1) // 2, len(order))

    def can_meet(seed: int, opposite: int) -> bool:
        return groups[order[seed]] != groups[order[last - opposite]]

    for here in lower:
        if can_meet(here, here):
            continue
        for there in sorted(lower, key=lambda index: abs(index - here)):
            if can_meet(there, here) and can_meet(here, there):
                order[here], order[there] = order[there], order[here]
                break
    return order


def _trading_equal_ranks(qualifiers: Sequence[Qualifier]) -> list[int] | None:
    """Search for an order near the standings that spreads every group and moves nobody out of their rank.

    A group is spread if its best two are in different halves, its best four in different quarters, and so on.
    """
    size = bracket_size(len(qualifiers))
    slots = {seed - 1: size + position for position, seed in enumerate(seed_order(size))}
    # The parts of the bracket that hold each seed, numbered as in a binary heap: its half, its quarter...
    parts = {seed: [slots[seed] >> up for up in range(size.bit_length() - 2, 0, -1)] for seed in slots}
    ranks: dict[int, list[int]] = {}
    for index, each in enumerate(qualifiers):
        ranks.setdefault(each.rank, []).append(index)
    held: Counter[tuple[int, int]] = Counter()

    def fits(index: int, seed: int) -> bool:
        group = qualifiers[index].group
        return all(held[group, part] <= held[group, part ^ 1] for part in parts[seed])

    # Python promises that `random()` gives the same numbers in every version.
    chance = Random(0)
    for attempt in range(_SEARCH_BUDGET // len(qualifiers)):
        held.clear()
        order: dict[int, int] = {}
        for equals in ranks.values():
            # An order can leave a lower rank no room, so each attempt strays further from the standings.
            wished = sorted(equals, key=lambda index: index + attempt * _NOISE_PER_ATTEMPT * chance.random())
            if (seated := _assign(dict(zip(equals, wished, strict=True)), fits)) is None:
                break
            order |= seated
            held.update((qualifiers[who].group, part) for seed, who in seated.items() for part in parts[seed])
        else:
            return [order[seed] for seed in range(len(qualifiers))]
    return None


def _assign(wished: dict[int, int], fits: Callable[[int, int], bool]) -> dict[int, int] | None:
    """Return who has each seed: whoever wished for it if they fit, unless another needs them to move."""
    seated = {seed: who for seed, who in wished.items() if fits(who, seed)}
    free = [seed for seed in wished if seed not in seated]
    for newcomer in [wished[seed] for seed in free]:
        # Each item is an entrant who could move, and the moves by others that their moving would allow.
        queue: list[tuple[int, dict[int, int]]] = [(newcomer, {})]
        untried = set(seated)
        for who, moves in queue:
            if (last := next((seed for seed in free if fits(who, seed)), None)) is not None:
                seated |= moves | {last: who}
                free.remove(last)
                break
            reached = sorted((seed for seed in untried if fits(who, seed)), reverse=True)
            untried.difference_update(reached)
            queue += [(seated[seed], moves | {seed: who}) for seed in reached]
        else:
            return None
    return seated


def _trading_neighbours(order: list[int], groups: Sequence[int]) -> list[int]:
    """Spread every group by trading neighbouring seeds, whatever their rank. This always succeeds.

    Seeds 1 and 2 are in different halves, as are 3 and 4, and so on. A group's best two must be too, and its
    next two. Nobody has more than one tie of each kind, so the ties form chains whose halves can alternate.
    """
    if len(order) <= 2:
        return order
    mate: dict[int, int] = {}
    single: dict[int, int] = {}
    for seed in sorted(range(len(order)), key=order.__getitem__):
        if (other := single.pop(groups[order[seed]], None)) is None:
            single[groups[order[seed]]] = seed
        else:
            mate[seed], mate[other] = other, seed
    # The halves run top, bottom, bottom, top. The last of an odd number has no neighbour, so it stays put.
    own_half = [(seed + 1) // 2 % 2 for seed in range(len(order))]
    half: dict[int, int] = {}
    for start in [len(order) - 1] * (len(order) % 2) + list(range(len(order))):
        chain = [(start, own_half[start])]
        while chain:
            seed, side = chain.pop()
            if seed < len(order) and seed not in half:
                half[seed] = side
                chain += [(seed ^ 1, 1 - side), (mate.get(seed, seed), 1 - side)]
    halves = [
        iter(_trading_neighbours([who for seed, who in enumerate(order) if half[seed] == side], groups))
        for side in (0, 1)
    ]
    return [next(halves[side]) for side in own_half]
