"""The balance targets of Super Fisto, and the games that measure them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from games.balance import Bench, Part, Series, Target, Topics, each, share
from games.fisto.engine.setup import SEATS, build_setup
from games.fisto.game import FistoGame
from games.simulation import Played, play

_GAME = FistoGame()


@dataclass(frozen=True)
class BotTable:
    """A table of bots, one for each seat."""

    bots: Sequence[str]

    def play(self, seed: str, *, swapped: bool = False) -> Played:
        start = _GAME.start(build_setup(len(self.bots)), seed)
        return play(_GAME, start, self.bots[:: -1 if swapped else 1], seed)


@dataclass(frozen=True)
class _TurnLimitTable(BotTable):
    """A table of bots whose games count as "turn_limit" whenever they reach the limit.

    An ending says only how first place was won, which would hide a later fight for places that ran too long.
    """

    def play(self, seed: str, *, swapped: bool = False) -> Played:
        played = super().play(seed, swapped=swapped)
        if any(event.kind == "stopped" for event in played.events):
            played.outcome = replace(played.outcome, ending="turn_limit")
        return played


def _table_sizes(bouts: int, seed: str) -> list[Part]:
    return [_endings(seats, each(bouts, len(SEATS)), seed) for seats in SEATS]


def _bots(bouts: int, seed: str) -> list[Part]:
    return [_duel("novice", "random", 65, bouts, seed), _duel("expert", "novice", 53, bouts, seed)]


TOPICS: Topics = {"endings": _table_sizes, "bots": _bots}


def _endings(seats: int, bouts: int, seed: str) -> Part:
    series = Series(_TurnLimitTable(["novice"] * seats), bouts, f"{seed}/{seats}", swap=False)

    def measure(bench: Bench) -> list[Target]:
        endings = bench.run([series])[0].results.endings
        name = f"{_GAME.name} for {seats},"
        cleanly = endings["went_out"] + endings["three_snoop"]
        return [
            Target(f"{name} won by going out or three Snoop", 85, 100, share(cleanly, bouts)),
            Target(f"{name} reaching the turn limit", 0, 0, share(endings["turn_limit"], bouts)),
        ]

    return Part(bouts, measure)


def _duel(stronger: str, weaker: str, low: float, bouts: int, seed: str) -> Part:
    series = Series(BotTable([stronger, weaker]), bouts, f"{seed}/{stronger}")
    name = f"{_GAME.name} {stronger} against {weaker}"
    return Part(bouts, lambda bench: [Target(name, low, 100, bench.run([series])[0].win_rate)])
