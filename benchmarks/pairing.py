"""Compares Swiss pairing with networkx's matching on the complete graph, in processor time."""

import time
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations

from benchmarks.figures import Figure
from benchmarks.sites import peers
from tournaments.formats.event import Facts, derive, player_of, with_round
from tournaments.formats.plan import MAX_FIELD, Format, Plan
from tournaments.formats.rehearsal import at_random
from tournaments.formats.swiss_pairing import Player, Tables, pair

COMPARED_FIELD = 256
TIMES_AS_FAST = 50
MOST_SECONDS = 5


def complete_graph(players: Sequence[Player]) -> list[tuple[int, int, int]]:
    """Return edges weighted for our own first aim: no rematches, and the least sum of squared score gaps."""
    ceiling = 1 + max(player.points for player in players) ** 2
    return [
        (a.id, b.id, ceiling - (a.points - b.points) ** 2)
        for a, b in combinations(players, 2)
        if b.id not in a.met
    ]


def rounds(field: int) -> Iterator[tuple[list[Player], Tables, float]]:
    """Yield, for each round of an event with random results, the players, our pairing and its seconds."""
    plan, decide = Plan(format=Format.SWISS), at_random("benchmark")
    facts = Facts(seeds=range(1, field + 1))
    for round in range(1, plan.rounds_for(field) + 1):
        picture = derive(plan, facts)
        players = [player_of(picture, row.entrant) for row in picture.standings]
        began = time.process_time()
        tables = pair(players)
        yield players, tables, time.process_time() - began
        paired = with_round(facts, round, tables).matches
        played = {
            key: each if each.result else replace(each, result=decide(each)) for key, each in paired.items()
        }
        facts = replace(facts, matches=played)


def gaps(players: Iterable[Player], tables: Tables) -> int:
    """Return the sum of the squared gaps in points between paired players."""
    points = {player.id: player.points for player in players}
    return sum((points[a] - points[b]) ** 2 for a, b in tables)


def measure() -> Iterator[Figure]:
    ours = theirs = worse = 0
    with peers() as peer:
        for players, tables, seconds in rounds(COMPARED_FIELD):
            their_tables, their_seconds = peer("matching", complete_graph(players))
            ours, theirs = ours + seconds, theirs + their_seconds
            worse += gaps(players, tables) > gaps(players, their_tables)
    name, note = f"{COMPARED_FIELD} players, against networkx", f"{ours:.2f} s against {theirs:.1f} s"
    yield Figure(name, theirs / ours, "times", least=TIMES_AS_FAST, note=note)
    yield Figure("Rounds with wider score gaps than networkx's", worse, most=0)
    slowest = max(seconds for _, _, seconds in rounds(MAX_FIELD))
    yield Figure(f"{MAX_FIELD:,} players, the slowest round", slowest, "s", most=MOST_SECONDS)
