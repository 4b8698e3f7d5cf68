"""Reads, writes and replays the recorded bouts that pin each rules version."""

import hashlib
import json
import lzma
from pathlib import Path

from games import transcript
from games.hosted import GAMES
from games.interface import Outcome, RoundScore
from games.replay import Replay, Step, StepKind

FOLDER = Path(__file__).parent
WORDING = {"reason", "text", "unplayable"}
"""The fields of views and prompts that hold sentences. Only whether they say anything is pinned."""


def path_of(key, version):
    return FOLDER / f"{key}-{version}.json.xz"


def load(key, version):
    return json.loads(lzma.decompress(path_of(key, version).read_bytes()))


def save(key, version, recording):
    path_of(key, version).write_bytes(lzma.compress(json.dumps(recording, separators=(",", ":")).encode()))


def replayed(key, bout):
    steps = [Step(seat, StepKind(kind), prompt, action) for seat, kind, prompt, action in bout["steps"]]
    return Replay(GAMES[key], bout["setup"], bout["seed"], steps)


def watched(key, bout, look):
    """Play a recorded bout again, giving `look` each prompt and its seat's view, and last every view."""
    replay = Replay(GAMES[key], bout["setup"], bout["seed"])
    state = replay.state
    for number, (seat, kind, prompt_id, action) in enumerate(bout["steps"]):
        if prompt := state.prompt(seat):
            asked = [prompt.id, prompt.kind, prompt.hurried, list(state.waiting())]
            look({"asked": asked, "choices": prompt.choices, "default": prompt.default})
        look({"view": state.view(None if number % 5 == 4 else seat)})
        replay.play(Step(seat, StepKind(kind), prompt_id, action))
    for seat in (None, *sorted(seat for group in state.outcome().ranking for seat in group)):
        look({"view": state.view(seat)})
    return replay


def note_fields(value, fields):
    """Add the value's fields, at every depth, to a tree of field names."""
    if isinstance(value, dict):
        for name, inner in value.items():
            note_fields(inner, fields.setdefault(name, {}))
    elif isinstance(value, list | tuple):
        for inner in value:
            note_fields(inner, fields)


def only(fields, value):
    """Return the value without the fields that were added after the recording, and without its wording."""
    if isinstance(value, dict):
        return {
            name: bool(inner) if name in WORDING else only(fields[name], inner) if fields[name] else inner
            for name, inner in value.items()
            if name in fields
        }
    return [only(fields, inner) for inner in value] if isinstance(value, list | tuple) else value


def fingerprint(value):
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]


def consequences(key, bout, fields):
    """Play a recorded bout again, and return the replay and everything about it that is pinned."""
    seen = []
    replay = watched(key, bout, lambda value: seen.append(fingerprint(only(fields, value))))
    outcome = replay.state.outcome()
    return replay, {
        "ending": outcome.ending,
        "ranking": [list(group) for group in outcome.ranking],
        "events": fingerprint([[event.kind, event.data, event.audience] for event in replay.events]),
        "views_and_prompts": fingerprint(seen),
    }


def export(key, bout, replay):
    """Return the bout's export as the site writes it, with the scorecards that were stored at its end."""
    outcome = replay.state.outcome()
    stored = Outcome(outcome.ranking, outcome.ending, tuple(RoundScore(**row) for row in bout["scorecards"]))
    return transcript.write(key, bout["seed"], bout["setup"], replay.steps, replay.events, stored)
