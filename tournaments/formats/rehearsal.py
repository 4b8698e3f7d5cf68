"""Playing a format through with invented results. Each entrant's id is their seed."""

import time
from collections.abc import Callable
from dataclasses import dataclass, replace

from games.dice import Dice
from tournaments.formats.best_of import result_from_places
from tournaments.formats.event import EventState, Facts, Step, derive, next_round, with_round
from tournaments.formats.match import Match, Result
from tournaments.formats.plan import Plan

_ONE_DRAW_IN = 10

Decider = Callable[[Match], Result]
"""A function that invents a match's result."""


@dataclass(frozen=True)
class Rehearsal:
    state: EventState
    pairing_seconds: float
    """The time taken to pair the slowest round."""


def favourites(match: Match) -> Result:
    """Return the result in which the entrants finish in seed order."""
    return result_from_places(match.entrants)


def at_random(seed: str) -> Decider:
    """Return a decider that gives random results, which are always the same for this seed."""

    def decide(match: Match) -> Result:
        dice = Dice(seed, match.key)
        places = list(range(1, len(match.sides) + 1))
        dice.shuffle(places)
        if not match.is_knockout and dice.below(_ONE_DRAW_IN) == 0:
            places[0] = places[1]
        return result_from_places(places)

    return decide


def rehearse(plan: Plan, entrants: int, decide: Decider) -> Rehearsal:
    """Play an event to its end, with `decide` giving each result."""
    plan.check_field(entrants)
    facts = Facts(seeds=range(1, entrants + 1))
    slowest = 0.0
    while True:
        began = time.perf_counter()
        state = derive(plan, facts)
        if state.step == Step.PAIR:
            facts = with_round(facts, state.rounds_paired + 1, next_round(plan, facts, state))
        slowest = max(slowest, time.perf_counter() - began)
        if state.step == Step.DONE:
            return Rehearsal(state, slowest)
        if state.step == Step.CUT:
            facts = replace(facts, cut_without=frozenset())
        if state.step == Step.PLAY:
            facts = replace(facts, matches={match.key: _played(match, decide) for match in state.matches})


def _played(match: Match, decide: Decider) -> Match:
    return match if match.result or None in match.sides else replace(match, result=decide(match))
