"""Swiss pairing: choosing who plays whom in the next round, by maximum-weight matching."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from heapq import heappop, heappush
from itertools import chain, combinations, groupby, islice, zip_longest

import rustworkx
from django.utils.translation import gettext_lazy

from common.errors import Refused
from tournaments.formats.match import NOBODY
from tournaments.formats.swiss_look_ahead import Meeting, find_rounds

# Almost every best pairing joins near neighbours, and a sparse graph is far quicker to match.
_NEAREST = 30
# Looking ahead tries this many pairings, and makes this many matchings to find the later rounds of each.
_ALTERNATIVES, _TRIES = 40, 150

NO_PAIRING = gettext_lazy(
    "Every way of pairing these %(count)s entrants repeats a match that has been played. "
    "Lower the number of rounds to end the Swiss here, or allow rematches."
)

Tables = list[tuple[int, ...]]
"""A round's pairings: who sits together, top table first. An entrant alone at a table has the bye."""


@dataclass(frozen=True, slots=True)
class Player:
    """An entrant as pairing sees them: their points, the opponents that they have met, and their byes."""

    id: int
    points: int = 0
    met: frozenset[int] = frozenset()
    byes: int = 0


def pair(players: Sequence[Player], *, allow_rematches: bool = False, rounds_after: int = 0) -> Tables:
    """Pair the players, who are given in the order of the standings.

    The aims, most important first, are: no rematch; no second bye; neither of those in the rounds after this
    one; the bye to the lowest placed; the least sum of squared score gaps; the leaders against each
    other; and the top half of each score group against its bottom half.
    """
    owed_a_bye = sorted(players, key=lambda player: -player.byes)[::-1]
    byes: Sequence[Player | None] = owed_a_bye if len(players) % 2 else [None]
    for bye in byes:
        if (tables := _pair_without(players, bye, rematches=False)) is not None:
            return _keep_later_rounds_possible(players, tables, rounds_after)
    if allow_rematches and (tables := _pair_without(players, byes[0], rematches=True)):
        return tables
    raise Refused(NO_PAIRING % {"count": len(players)}, code="no_pairing")


def _keep_later_rounds_possible(players: Sequence[Player], best: Tables, rounds_after: int) -> Tables:
    """Return the best pairing, or the next best if it would leave a later round with none."""
    size = len(players) + len(players) % 2
    fewest_left = size - 1 - max((len(player.met) + player.byes for player in players), default=0)
    # A round can always be paired if everybody still has half of the field to meet (Dirac's theorem).
    if rounds_after < 1 or 2 * (fewest_left - rounds_after) >= size:
        return best
    unplayed = {_meeting((a.id, b.id)) for a, b in combinations(players, 2) if b.id not in a.met}
    entrants = {player.id for player in players}
    if len(players) % 2:
        unplayed |= {(NOBODY, player.id) for player in players if not player.byes}
        entrants.add(NOBODY)
    choices = Counter(chain.from_iterable(unplayed))
    later = min(rounds_after, min(choices[entrant] for entrant in entrants) - 1)

    def leaves_room(tables: Tables) -> bool:
        return len(find_rounds(entrants, unplayed - set(map(_meeting, tables)), later, _TRIES)) >= later

    if later < 1 or leaves_room(best):
        return best
    # After drops there may be no way through every round, and then as many as possible must do.
    rounds = find_rounds(entrants, unplayed, later + 1, 10 * _TRIES)
    later = len(rounds) - 1
    found = next(filter(leaves_room, islice(_best_first(players), _ALTERNATIVES)), None)
    if found or not rounds:
        return found or best
    return min(
        (_in_table_order(players, round) for round in rounds), key=lambda tables: _cost(players, tables)
    )


def _in_table_order(players: Sequence[Player], tables: Iterable[Sequence[int]]) -> Tables:
    rank = {player.id: index for index, player in enumerate(players)}
    seated = (tuple(sorted(filter(None, table), key=rank.__getitem__)) for table in tables)
    return sorted(seated, key=lambda table: (len(table) == 1, rank[table[0]]))


def _best_first(players: Sequence[Player]) -> Iterator[Tables]:
    """Yield every pairing with no rematch and no second bye, from the best down (Murty's method)."""
    queue: list[tuple[tuple[int, int], Tables, Tables, Tables]] = []

    def offer(kept: Tables, barred: Tables) -> None:
        seated = set(chain.from_iterable(kept))
        rest = [
            replace(player, met=player.met.union(*(table for table in barred if player.id in table)))
            for player in players
            if player.id not in seated
        ]
        byes = [each for each in rest[::-1] if not each.byes and (each.id,) not in barred]
        for bye in byes if len(rest) % 2 else [None]:
            if (tables := _pair_without(rest, bye, rematches=False)) is not None:
                heappush(queue, (_cost(players, kept + tables), kept + tables, kept, barred))
                return

    offer([], [])
    while queue:
        _, tables, kept, barred = heappop(queue)
        yield _in_table_order(players, tables)
        for index in range(len(kept), len(tables)):
            offer(tables[:index], [*barred, tables[index]])


def _cost(players: Sequence[Player], tables: Tables) -> tuple[int, int]:
    """Return how far from the bottom the bye is, and the sum of squared score gaps."""
    points = {player.id: player.points for player in players}
    bye = next((index for index, player in enumerate(players[::-1]) if (player.id,) == tables[-1]), 0)
    return bye, sum((points[table[0]] - points[table[-1]]) ** 2 for table in tables)


def _meeting(table: Sequence[int]) -> Meeting:
    return (min(table), max(table)) if len(table) > 1 else (NOBODY, table[0])


def _pair_without(players: Sequence[Player], bye: Player | None, *, rematches: bool) -> Tables | None:
    """Return the best pairing in which this player has the bye, or None if there is no such pairing."""
    line = _interleave_score_groups([player for player in players if player is not bye])
    reach = _NEAREST
    while 2 * len(pairs := _cheapest_matching(line, reach, rematches)) < len(line):
        if reach >= len(line):
            return None
        reach *= 4
    tables = _in_table_order(players, ((line[a].id, line[b].id) for a, b in pairs))
    return [*tables, (bye.id,)] if bye else tables


def _interleave_score_groups(players: Sequence[Player]) -> list[Player]:
    """Return the players with each score group's halves interleaved, so ideal opponents are adjacent."""
    line: list[Player] = []
    for _, level in groupby(players, key=lambda player: player.points):
        group = list(level)
        if len(line) % 2:
            line.append(group.pop(0))
        half = len(group) // 2
        line += (each for two in zip_longest(group[:half], group[half:]) for each in two if each)
    return line


def _cheapest_matching(line: Sequence[Player], reach: int, rematches: bool) -> set[tuple[int, int]]:
    """Return as many pairs as can be made at the least cost, as indexes at most `reach` apart."""
    if not line:
        return set()
    # Each cost outweighs any total of the one below it.
    per_parted_leader = len(line) * reach
    per_gap = per_parted_leader * len(line)
    per_rematch = per_gap * len(line) * (1 + line[0].points - line[-1].points) ** 2
    edges = []
    for a, player in enumerate(line):
        for b, other in enumerate(line[a + 1 : a + 1 + reach], a + 1):
            again = other.id in player.met
            if rematches or not again:
                gap = player.points - other.points
                # Two leaders who never met could both finish unbeaten.
                parts_a_leader = gap != 0 and player.points == line[0].points
                cost = again * per_rematch + gap**2 * per_gap + parts_a_leader * per_parted_leader + b - a
                edges.append((a, b, 2 * per_rematch - cost))
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(len(line)))
    graph.add_edges_from(edges)
    return rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
