"""Pairing a Swiss round by maximum-weight matching."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby, zip_longest

import rustworkx

from common.errors import Refused

# Almost every best pairing joins near neighbours, and a sparse graph is far quicker to match.
_NEAREST = 30

Tables = list[tuple[int, ...]]
"""Who sits together, top table first. Somebody alone has the bye."""


@dataclass(frozen=True, slots=True)
class Player:
    id: int
    points: int = 0
    met: frozenset[int] = frozenset()
    byes: int = 0


def pair(players: Sequence[Player], *, allow_rematches: bool = False) -> Tables:
    """Pair players, who are given in the order of the standings.

    In order of importance: no rematch, no second bye, the bye to the lowest placed, the least sum of squared
    score gaps, and the top half of each score group against its bottom half.
    """
    owed_a_bye = sorted(players, key=lambda player: -player.byes)[::-1]
    byes: Sequence[Player | None] = owed_a_bye if len(players) % 2 else [None]
    for bye in byes:
        if (tables := _pair_without(players, bye, rematches=False)) is not None:
            return tables
    if allow_rematches and (tables := _pair_without(players, byes[0], rematches=True)):
        return tables
    raise Refused(
        f"Every way of pairing these {len(players)} entrants repeats a match that has been played. "
        "Lower the number of rounds to end the Swiss here, or allow rematches.",
        code="no_pairing",
    )


def _pair_without(players: Sequence[Player], bye: Player | None, *, rematches: bool) -> Tables | None:
    line = _folded([player for player in players if player is not bye])
    reach = _NEAREST
    while 2 * len(pairs := _match(line, reach, rematches)) < len(line):
        if reach >= len(line):
            return None
        reach *= 4
    rank = {player.id: index for index, player in enumerate(players)}
    ranks = sorted(sorted((rank[line[a].id], rank[line[b].id])) for a, b in pairs)
    tables: Tables = [(players[a].id, players[b].id) for a, b in ranks]
    return [*tables, (bye.id,)] if bye else tables


def _folded(players: Sequence[Player]) -> list[Player]:
    """Each score group with its halves interleaved, so that ideal opponents are neighbours."""
    line: list[Player] = []
    for _, level in groupby(players, key=lambda player: player.points):
        group = list(level)
        if len(line) % 2:
            line.append(group.pop(0))
        half = len(group) // 2
        line += (each for two in zip_longest(group[:half], group[half:]) for each in two if each)
    return line


def _match(line: Sequence[Player], reach: int, rematches: bool) -> set[tuple[int, int]]:
    if not line:
        return set()
    # Each cost outweighs any total of the one below it.
    per_gap = len(line) * reach
    per_rematch = per_gap * len(line) * (1 + line[0].points - line[-1].points) ** 2
    edges = []
    for a, player in enumerate(line):
        for b, other in enumerate(line[a + 1 : a + 1 + reach], a + 1):
            again = other.id in player.met
            if rematches or not again:
                cost = again * per_rematch + (player.points - other.points) ** 2 * per_gap + b - a
                edges.append((a, b, 2 * per_rematch - cost))
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(len(line)))
    graph.add_edges_from(edges)
    return rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
