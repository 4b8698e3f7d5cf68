"""Plays any game between bots, and counts what happened."""

import hashlib
import json
import multiprocessing
import os
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Protocol

from games.dice import Dice
from games.hosted import GAMES
from games.interface import Bot, Event, Game, IllegalAction, Outcome, Prompt, State
from games.own_bots import BotFailed, OwnBot, quoted
from games.translation import gettext as _

_CHUNK = 250
_DIGEST_RANGE = 2**256


class Fixture(Protocol):
    """A game to simulate and the bots that play it. It is sent to other processes, so it must pickle."""

    @property
    def game(self) -> str: ...

    @property
    def bots(self) -> Sequence[str | Bot]: ...

    def start(self, seed: str) -> tuple[State, list[Event]]: ...


@dataclass(frozen=True)
class StandardFixture:
    """A game on its standard setup, with a seat for each bot."""

    game: str
    bots: Sequence[str | Bot]
    version: int | None = None
    """The rules version, if not the newest."""

    def start(self, seed: str) -> tuple[State, list[Event]]:
        game = GAMES[self.game]
        # A game that was written for release 1 takes no version.
        version = {} if self.version is None else {"version": self.version}
        return game.start(game.standard_setup(len(self.bots), seed, **version), seed)


@dataclass(slots=True)
class Played:
    """A game that bots have played to its end."""

    outcome: Outcome
    events: list[Event]
    decisions: int

    @property
    def winner(self) -> int | None:
        """Return the seat that came first alone, or None for a draw."""
        best = self.outcome.ranking[0]
        return best[0] if len(best) == 1 else None


def play(game: Game, start: tuple[State, list[Event]], bots: Sequence[str | Bot], seed: str) -> Played:
    """Let bots, each one of the game's own by name or any other, play a started game to its end."""
    state, events = start
    choosers = [game.bots[bot] if isinstance(bot, str) else bot for bot in bots]
    dice = [Dice(seed, "bot", seat) for seat in range(len(bots))]
    seen: dict[int, list[Event]] = {seat: [] for seat, bot in enumerate(bots) if bot not in game.blind_bots}
    shared = decisions = 0
    while waiting := state.waiting():
        if seen and shared < len(events):
            for seat, visible in seen.items():
                visible += [event for event in events[shared:] if event.visible_to(seat)]
            shared = len(events)
        seat = waiting[0]
        prompt = state.prompt(seat)
        assert prompt
        try:
            if seat in seen:
                action = choosers[seat](state.view(seat), prompt, seen[seat], dice[seat])
            else:
                action = choosers[seat]({}, prompt, (), dice[seat])
            events += state.apply(seat, action)
        except BotFailed as error:
            raise _failure(bots[seat], seat, prompt, seed, str(error)) from error
        except IllegalAction as error:
            if not isinstance(bots[seat], OwnBot):
                raise
            text = _("It played %(action)s, which is illegal. %(why)s")
            cause = text % {"action": quoted(json.dumps(action, ensure_ascii=False)), "why": error}
            raise _failure(bots[seat], seat, prompt, seed, cause) from error
        decisions += 1
    outcome = state.outcome()
    assert outcome
    return Played(outcome, events, decisions)


def _failure(bot: str | Bot, seat: int, prompt: Prompt, seed: str, cause: str) -> BotFailed:
    text = _("The bot %(bot)s, in seat %(seat)d, failed at move %(move)s of bout %(bout)s. %(cause)s")
    return BotFailed(text % {"bot": bot, "seat": seat, "move": prompt.id, "bout": seed, "cause": cause})


@dataclass(slots=True)
class Results:
    """Totals over many bouts, which come out the same however the bouts were split up."""

    bouts: int = 0
    wins: Counter[int] = field(default_factory=Counter)
    draws: int = 0
    endings: Counter[str] = field(default_factory=Counter)
    round_scores: Counter[str] = field(default_factory=Counter)
    decisions: int = 0
    _hashes: int = 0

    @property
    def digest(self) -> str:
        """Return a fingerprint of every bout's result, by which two runs can be compared."""
        return f"{self._hashes % _DIGEST_RANGE:064x}"

    def count(self, number: int, played: Played) -> None:
        outcome = played.outcome
        self.bouts += 1
        if played.winner is None:
            self.draws += 1
        else:
            self.wins[played.winner] += 1
        self.endings[outcome.ending] += 1
        scores = [(row.red, row.blue) for row in outcome.scorecards]
        for red, blue in set(scores):
            self.round_scores[f"{red}-{blue}" if red > blue else f"{blue}-{red}"] += scores.count((red, blue))
        self.decisions += played.decisions
        summary = repr((number, outcome.ranking, str(outcome.ending), scores, played.decisions))
        self._hashes += int.from_bytes(hashlib.sha256(summary.encode()).digest())

    def merge(self, other: "Results") -> None:
        self.bouts += other.bouts
        self.wins.update(other.wins)
        self.draws += other.draws
        self.endings.update(other.endings)
        self.round_scores.update(other.round_scores)
        self.decisions += other.decisions
        self._hashes += other._hashes


def run_chunk(fixture: Fixture, seed: str, numbers: range) -> Results:
    """Play the bouts with these numbers. A bout depends on nothing but the fixture, seed and number."""
    results = Results()
    # Only totals are kept, and a game's own bots look at their views. Any other bot might read every event.
    is_unwatched = all(isinstance(bot, str) for bot in fixture.bots)
    for number in numbers:
        bout_seed = f"{seed}/{number}"
        state, events = fixture.start(bout_seed)
        if is_unwatched:
            state.omit_presentation()
        results.count(number, play(GAMES[fixture.game], (state, events), fixture.bots, bout_seed))
    return results


def simulate(
    fixture: Fixture, bouts: int, seed: str, jobs: int = 1, progress: Callable[[int], object] | None = None
) -> Results:
    """Play a number of bouts on up to `jobs` processes, telling `progress` of each batch's size."""
    chunks = [range(start, min(start + _CHUNK, bouts)) for start in range(0, bouts, _CHUNK)]
    results = Results()
    with workers(min(jobs, len(chunks))) as spread:
        for part in spread(partial(run_chunk, fixture, seed), chunks):
            results.merge(part)
            if progress:
                progress(part.bouts)
    return results


Spread = Callable[..., Iterator[Any]]
"""A function that works like `map`, perhaps over several processes."""


@contextmanager
def workers(jobs: int) -> Iterator[Spread]:
    """Yield a `map` that runs on spawned processes, or the built-in one if there is only one job."""
    if jobs <= 1:
        yield map
        return
    pool = ProcessPoolExecutor(jobs, mp_context=multiprocessing.get_context("spawn"))
    try:
        yield pool.map
    finally:
        pool.shutdown(cancel_futures=True)


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
