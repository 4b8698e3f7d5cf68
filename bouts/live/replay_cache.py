"""Keeps the replays of live bouts in memory, so that a choice plays only the steps that are new to it."""

import threading
from collections import OrderedDict
from collections.abc import Sequence
from functools import partial

from django.db import transaction

from bouts.live.setup_cache import SETUPS_KEPT, setup_of
from bouts.models import Bout
from games.hosted import GAMES
from games.interface import Json
from games.replay import Replay, Step

_kept: OrderedDict[tuple[int, str], tuple[Json, Replay]] = OrderedDict()
_lock = threading.Lock()


def replay_of(bout: Bout, steps: Sequence[Step]) -> Replay:
    """Return a replay of these steps, which is the caller's alone to play on."""
    with _lock:
        setup_then, replay = _kept.pop((bout.pk, bout.seed), (None, None))
    setup = setup_of(bout)
    # The stored steps are the truth, so a replay is used only if it has played the first of exactly those.
    if replay is None or setup_then is not setup or replay.steps != list(steps[: len(replay.steps)]):
        return Replay(GAMES[bout.game], setup, bout.seed, steps)
    for step in steps[len(replay.steps) :]:
        replay.play(step)
    return replay


def keep(bout: Bout, replay: Replay) -> None:
    """Keep a replay for the next step, once the transaction commits. The caller must be done with it."""
    if replay.state.waiting():
        transaction.on_commit(partial(_keep, (bout.pk, bout.seed), setup_of(bout), replay))


def _keep(key: tuple[int, str], setup: Json, replay: Replay) -> None:
    with _lock:
        _kept[key] = setup, replay
        if len(_kept) > SETUPS_KEPT:
            _kept.popitem(last=False)
