"""Records a game and replays it, by way of JSON as the site does.

Run as a module, it replays the recordings on standard input and prints their digests.
"""

import hashlib
import json
import sys

from games.dice import Dice
from games.hosted import GAMES


def through_json(value):
    """The value as a database gives it back, with its keys in another order."""
    return json.loads(json.dumps(value), object_pairs_hook=lambda pairs: dict(sorted(pairs, reverse=True)))


def as_json(events):
    return json.loads(json.dumps([[event.kind, event.data, event.audience] for event in events]))


def digest(events, outcome):
    scores = [[row.judge, row.round, row.red, row.blue, row.reason] for row in outcome.scorecards]
    everything = [as_json(events), outcome.ranking, outcome.ending, scores]
    return hashlib.sha256(json.dumps(everything, sort_keys=True).encode()).hexdigest()


def choose(game, bot, state, seat, events, dice):
    seen = [event for event in events if event.visible_to(seat)]
    return through_json(game.bots[bot](state.view(seat), state.prompt(seat), seen, dice))


def record(key, setup, seed, bot="random"):
    game = GAMES[key]
    state, events = game.start(setup, seed)
    dice = Dice(seed, "recording")
    actions = []
    while state.waiting():
        seat = dice.pick(state.waiting())
        actions.append([seat, choose(game, bot, state, seat, events, dice)])
        events = events + state.apply(*actions[-1])
        assert len(actions) < 20_000, "The game does not end."
    outcome = state.outcome()
    return {
        "game": key,
        "seed": seed,
        "ending": outcome.ending,
        "digest": digest(events, outcome),
        "actions": actions,
        "setup": setup,
    }


def replay(recording, steps=None):
    state, events = GAMES[recording["game"]].start(through_json(recording["setup"]), recording["seed"])
    for seat, action in recording["actions"][:steps]:
        events = events + state.apply(seat, through_json(action))
    return state, events


def replayed_digest(recording):
    state, events = replay(recording)
    return digest(events, state.outcome())


if __name__ == "__main__":
    print(json.dumps([replayed_digest(recording) for recording in json.load(sys.stdin)]))
