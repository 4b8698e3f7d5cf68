"""Swiss pairing against networkx's matching on the complete graph. Exits 1 on a missed target.

pip install networkx
python -m benchmarks.pairing
"""

import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations

import networkx

from tournaments.formats.event import Facts, derive, player_of, with_round
from tournaments.formats.plan import MAX_FIELD, Format, Plan
from tournaments.formats.rehearsal import at_random
from tournaments.formats.swiss import Player, Tables, pair

COMPARED_FIELD = 256
TIMES_AS_FAST = 50
MOST_SECONDS = 5


def networkx_pairing(players: Sequence[Player]) -> Tables:
    """The same first aim: no rematches, and the least sum of squared score gaps."""
    ceiling = 1 + max(player.points for player in players) ** 2
    graph = networkx.Graph()
    graph.add_weighted_edges_from(
        (a.id, b.id, ceiling - (a.points - b.points) ** 2)
        for a, b in combinations(players, 2)
        if b.id not in a.met
    )
    return list(networkx.max_weight_matching(graph, maxcardinality=True))


def timed(pairing: Callable[[Sequence[Player]], Tables], players: Sequence[Player]) -> tuple[Tables, float]:
    """In processor time, so that a busy machine favours neither side."""
    began = time.process_time()
    return pairing(players), time.process_time() - began


def rounds(field: int) -> Iterator[tuple[list[Player], Tables, float]]:
    """Each round of an event with random results: the players, our pairing, and how long it took."""
    plan, decide = Plan(format=Format.SWISS), at_random("benchmark")
    facts = Facts(seeds=range(1, field + 1))
    for round in range(1, plan.rounds_for(field) + 1):
        picture = derive(plan, facts)
        players = [player_of(picture, row.entrant) for row in picture.standings]
        tables, seconds = timed(pair, players)
        yield players, tables, seconds
        paired = with_round(facts, round, tables).matches
        played = {
            key: each if each.result else replace(each, result=decide(each)) for key, each in paired.items()
        }
        facts = replace(facts, matches=played)


def gaps(players: Iterable[Player], tables: Tables) -> int:
    points = {player.id: player.points for player in players}
    return sum((points[a] - points[b]) ** 2 for a, b in tables)


def main() -> int:
    ours = theirs = 0.0
    no_worse = True
    print(f"{COMPARED_FIELD} players\nround  ours (s)  networkx (s)  squared gaps: ours, networkx")
    for round, (players, tables, seconds) in enumerate(rounds(COMPARED_FIELD), 1):
        peer, peer_seconds = timed(networkx_pairing, players)
        ours, theirs = ours + seconds, theirs + peer_seconds
        our_gaps, peer_gaps = gaps(players, tables), gaps(players, peer)
        no_worse &= our_gaps <= peer_gaps
        print(f"{round:5}  {seconds:8.4f}  {peer_seconds:12.3f}  {our_gaps}, {peer_gaps}")
    slowest = max(seconds for _, _, seconds in rounds(MAX_FIELD))
    print(f"{theirs / ours:.0f} times as fast (target {TIMES_AS_FAST}); gaps no worse: {no_worse}")
    print(f"{MAX_FIELD:,} players: the slowest round took {slowest:.2f} s (target {MOST_SECONDS})")
    return int(not (no_worse and theirs / ours >= TIMES_AS_FAST and slowest <= MOST_SECONDS))


if __name__ == "__main__":
    sys.exit(main())
