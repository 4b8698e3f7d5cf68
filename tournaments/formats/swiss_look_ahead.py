"""Finding out whether the entrants who have not met yet can fill a Swiss event's remaining rounds."""

from collections.abc import Set
from random import Random

import rustworkx

Meeting = tuple[int, int]
"""Two entrants, the lower id first. In an odd field one of them may be `NOBODY`, for a bye."""


def find_rounds(entrants: Set[int], unplayed: Set[Meeting], wanted: int, tries: int) -> list[set[Meeting]]:
    """Return as many whole rounds as were found, up to `wanted`, that have no meeting in common.

    No quick method is certain, so this adds rounds at random, and at a dead end takes some back.
    """
    chance, ids = Random(0), sorted(entrants)
    node = {entrant: index for index, entrant in enumerate(ids)}
    rounds: list[set[Meeting]] = []
    most: list[set[Meeting]] = []
    for _ in range(tries):
        if len(most) >= wanted:
            break
        graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
        graph.add_nodes_from(ids)
        left = sorted(set(unplayed).difference(*rounds))
        graph.add_edges_from([(node[a], node[b], 1 + int(1000 * chance.random())) for a, b in left])
        pairs = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
        if 2 * len(pairs) == len(ids):
            rounds.append({(ids[min(pair)], ids[max(pair)]) for pair in pairs})
            most = max(most, list(rounds), key=len)
        elif not rounds:
            break
        else:
            chance.shuffle(rounds)
            del rounds[-chance.randint(2, 3) :]
    return most
