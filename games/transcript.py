"""Writes a finished bout as a file that anyone can check, and checks one by playing it again."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import Any

from games.hosted import GAMES
from games.interface import Event, IllegalAction, Json, Outcome, RoundScore, UnknownVersion
from games.replay import Replay, Step, StepKind, seed_hash

FORMAT = 1
MAX_BYTES = 20_000_000
_SEALED = ("format", "game", "seed", "seed_hash", "setup", "actions", "events", "result", "scorecards")


class InvalidTranscript(Exception):
    """An exported bout cannot be read, or does not replay as it claims. The message says why."""


def write(
    game: str, seed: str, setup: Json, steps: Iterable[Step], events: Iterable[Event], outcome: Outcome
) -> dict[str, Any]:
    """Return a finished bout as JSON, with a digest of its contents."""
    transcript = {
        "format": FORMAT,
        "game": game,
        "seed": seed,
        "seed_hash": seed_hash(seed),
        "setup": setup,
        "actions": [
            {"seat": step.seat, "kind": step.kind, "prompt": step.prompt, "action": step.action}
            for step in steps
        ],
        **_consequences(events, outcome),
    }
    return transcript | {"digest": _digest(transcript)}


def read(data: bytes) -> Json:
    """Parse an exported bout's file, without checking its contents."""
    if len(data) > MAX_BYTES:
        raise InvalidTranscript(f"The file is over the limit of {MAX_BYTES // 1_000_000} MB.")
    try:
        transcript = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise InvalidTranscript(f"The file is not JSON: {error}.") from error
    if not isinstance(transcript, dict):
        raise InvalidTranscript("The file is JSON, but not an exported bout.")
    return transcript


def verify(transcript: Json) -> None:
    """Play the bout again, and raise InvalidTranscript at the first thing that differs."""
    if missing := [key for key in (*_SEALED, "digest") if key not in transcript]:
        raise InvalidTranscript(f"The file is not a whole exported bout: it lacks {', '.join(missing)}.")
    if transcript["format"] != FORMAT:
        raise InvalidTranscript(f"The file has format {transcript['format']}; this Ringside reads {FORMAT}.")
    if not _is_seed_of(transcript["seed"], transcript["seed_hash"]):
        raise InvalidTranscript("The seed does not match its hash.")
    replay = _replay(transcript)
    outcome = replay.state.outcome()
    if outcome is None:
        raise InvalidTranscript("The actions stop before the bout is over.")
    expected = _consequences(replay.events, outcome)
    _compare_rows("Event", transcript["events"], expected["events"])
    _compare_scorecards(transcript["scorecards"], expected["scorecards"])
    if _canonical(transcript["result"]) != _canonical(expected["result"]):
        raise InvalidTranscript(f"The result differs: the replay gives {_canonical(expected['result'])}.")
    # This catches what a replay cannot: a change that happens to have no consequence.
    if _digest(transcript) != transcript["digest"]:
        raise InvalidTranscript("The setup or an action was altered: the file does not match its digest.")


def _is_seed_of(seed: object, its_hash: object) -> bool:
    try:
        return isinstance(seed, str) and seed_hash(seed) == its_hash
    except UnicodeEncodeError:  # JSON can hold half of a surrogate pair, which has no bytes to hash.
        return False


def _replay(transcript: Json) -> Replay:
    if str(transcript["game"]) not in GAMES:
        raise InvalidTranscript(f"There is no game called “{transcript['game']}”.")
    place = "The setup"
    try:
        replay = Replay(GAMES[transcript["game"]], transcript["setup"], transcript["seed"])
        place = "The list of actions"
        for number, row in enumerate(transcript["actions"], 1):
            place = f"Action {number}"
            replay.play(Step(row["seat"], StepKind(row["kind"]), row["prompt"], row["action"]))
    except IllegalAction as error:
        raise InvalidTranscript(f"{place} is against the rules: {error}") from error
    except UnknownVersion as error:
        raise InvalidTranscript(str(error)) from error
    # An engine trusts its setup, so an edited one can fail anywhere in it.
    except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError) as error:
        raise InvalidTranscript(f"{place} cannot be played: {error!r}.") from error
    return replay


def _consequences(events: Iterable[Event], outcome: Outcome) -> dict[str, Any]:
    return {
        "events": [{"kind": event.kind, "data": event.data, "audience": event.audience} for event in events],
        "result": {"ending": outcome.ending, "ranking": outcome.ranking},
        "scorecards": [score_to_json(score) for score in outcome.scorecards],
    }


def score_to_json(score: RoundScore) -> dict[str, Any]:
    """Return a scorecard's row as an export holds it."""
    row = {"judge": score.judge, "round": score.round, "red": score.red, "blue": score.blue}
    return row | {"reason": score.reason} | ({} if score.grounds is None else {"grounds": score.grounds})


def _compare_scorecards(rows: object, expected: Sequence[Json]) -> None:
    """Compare everything but the reasons, which may have been worded otherwise when the bout ended."""
    if not isinstance(rows, list):
        raise InvalidTranscript("The scorecards are not a list.")
    if not all(isinstance(row, dict) and isinstance(row.get("reason"), str) for row in rows):
        raise InvalidTranscript("A scorecard row has no reason.")
    # Release 1 wrote no grounds.
    ignored = ["reason"] if any("grounds" in row for row in rows) else ["reason", "grounds"]
    _compare_rows(
        "Scorecard row",
        [_without(row, *ignored) for row in rows],
        [_without(row, *ignored) for row in expected],
    )


def _without(row: Json, *names: str) -> Json:
    return {name: value for name, value in row.items() if name not in names}


def _compare_rows(name: str, found: object, expected: Sequence[Json]) -> None:
    rows = found if isinstance(found, list) else []
    for number, (row, wanted) in enumerate(zip_longest(rows, expected), 1):
        if _canonical(row) != _canonical(wanted):
            raise InvalidTranscript(f"{name} {number} differs: the replay gives {_canonical(wanted)}.")


def _digest(transcript: Json) -> str:
    sealed = {key: transcript[key] for key in _SEALED}
    # A row with no grounds, as release 1 stored them, is sealed with the reason that was stored with it.
    sealed["scorecards"] = [
        _without(row, "reason") if "grounds" in row else row for row in sealed["scorecards"]
    ]
    return hashlib.sha256(_canonical(sealed).encode()).hexdigest()


def _canonical(value: object) -> str:
    return json.dumps(value, sort_keys=True, separators=(",", ":"))
