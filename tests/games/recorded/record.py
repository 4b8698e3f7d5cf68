"""`python -m tests.games.recorded.record GAME` records the bouts that pin the game's newest rules version.

It plays bouts at random, and keeps each that shows something new, until they show all that `features.py`
requires. A released version's recording is never made again.
"""

import json
import sys
from dataclasses import asdict

from games.dice import Dice
from games.hosted import GAMES
from games.replay import Replay, Step, StepKind
from tests.games.playthrough import choose
from tests.games.recorded import features, recordings

FEWEST_KEPT = 30
FEWEST_TRIED = 300
MOST_TRIED = 20_000
BOTS = ("random", "random", "novice", "expert", None)
"""None is a player who lets every clock run out."""


def play_at_random(game, seed):
    dice, makes = Dice(seed, "recording"), features.FEATURES[game.key]
    is_level = makes.level_setup and not dice.below(5)
    setup = json.loads(json.dumps(makes.level_setup(seed) if is_level else makes.setup(dice, seed)))
    replay = Replay(game, setup, seed)
    state, bots = replay.state, [None if is_level else dice.pick(BOTS) for _ in range(game.seats[-1])]
    leaves_at = None if dice.below(6) else dice.below(20)
    while state.waiting():
        seat = dice.pick(state.waiting())
        prompt = state.prompt(seat)
        if len(replay.steps) == leaves_at:
            replay.play(Step(seat, dice.pick([StepKind.CONCEDE, StepKind.FORFEIT])))
        elif bots[seat] is None:
            replay.play(Step(seat, StepKind.TIMEOUT, prompt.id, prompt.default))
        else:
            action = choose(game, bots[seat], state, seat, replay.events, dice)
            replay.play(Step(seat, StepKind.CHOICE, prompt.id, action))
    return setup, replay


def record(game):
    required, shown, bouts, fields = features.required(game), set(), [], {}
    for number in range(MOST_TRIED):
        seed = f"recorded-{number}"
        setup, replay = play_at_random(game, seed)
        new = features.shown(game, setup, replay) - shown
        if new or number < FEWEST_KEPT:
            shown |= new
            steps = [[step.seat, step.kind, step.prompt, step.action] for step in replay.steps]
            scorecards = [asdict(row) for row in replay.state.outcome().scorecards]
            bout = {"seed": seed, "setup": setup, "steps": steps, "scorecards": scorecards}
            bouts.append(bout | {"digest": recordings.export(game.key, bout, replay)["digest"]})
        if number >= FEWEST_TRIED and required <= shown:
            break
    else:
        sys.exit(f"None of {MOST_TRIED} bouts showed: {', '.join(sorted(required - shown))}.")
    for bout in bouts:
        recordings.watched(game.key, bout, lambda seen: recordings.note_fields(seen, fields))
    for bout in bouts:
        bout["pinned"] = recordings.consequences(game.key, bout, fields)[1]
    return {"required": sorted(required), "fields": fields, "bouts": bouts}


if __name__ == "__main__":
    if len(sys.argv) != 2 or sys.argv[1] not in GAMES:
        sys.exit(f"Name one game: {', '.join(GAMES)}.")
    game = GAMES[sys.argv[1]]
    version = game.versions[-1]
    path = recordings.path_of(game.key, version)
    if path.exists():
        sys.exit(f"{path.name} exists. Delete it first, but only if that version has never been released.")
    recording = record(game)
    recordings.save(game.key, version, recording)
    print(f"Recorded {len(recording['bouts'])} bouts in {path.name}.")
