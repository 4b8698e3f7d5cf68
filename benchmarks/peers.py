"""Runs other people's programs at the same work, for comparison, in an environment of their own.

It reads a call from each line of standard input, as JSON, and answers with a line.
"""

import json
import random
import sys
import time

import networkx
import pyspiel
import rlcard
from rlcard.agents import RandomAgent


def uno(seconds: float, seed: int) -> float:
    """Return the steps a second of RLCard's UNO between random agents."""
    env = rlcard.make("uno", config={"seed": seed})
    env.set_agents([RandomAgent(env.num_actions) for _ in range(env.num_players)])
    began = time.process_time()
    while (spent := time.process_time() - began) < seconds:
        env.run()
    return env.timestep / spent


def crazy_eights(seconds: float, seed: int) -> float:
    """Return OpenSpiel's decisions a second. As in Ringside, deals and draws take time but do not count."""
    game, dice, decisions = pyspiel.load_game("crazy_eights"), random.Random(seed), 0
    began = time.process_time()
    while (spent := time.process_time() - began) < seconds:
        state = game.new_initial_state()
        while not state.is_terminal():
            if state.is_chance_node():
                state.apply_action(dice.choices(*zip(*state.chance_outcomes(), strict=True))[0])
            else:
                state.apply_action(dice.choice(state.legal_actions()))
                decisions += 1
    return decisions / spent


def matching(edges: list[list[int]]) -> tuple[list[tuple[int, int]], float]:
    """Return networkx's heaviest of the largest matchings, and the seconds that it took."""
    began = time.process_time()
    graph = networkx.Graph()
    graph.add_weighted_edges_from(edges)
    return list(networkx.max_weight_matching(graph, maxcardinality=True)), time.process_time() - began


if __name__ == "__main__":
    calls = {call.__name__: call for call in (uno, crazy_eights, matching)}
    for line in sys.stdin:
        name, *arguments = json.loads(line)
        print(json.dumps(calls[name](*arguments)), flush=True)
