"""The balance targets of Fight Card!, and the games that measure them."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations, product

from games.balance import Bench, Part, Series, Target, Topics, each, pooled, record_of, share
from games.fightcard.bots.baselines import ExpertAvoiding, always_attack
from games.fightcard.catalogue import arts
from games.fightcard.engine.setup import HEALTH_TOTALS, build_setup
from games.fightcard.game import FightCardGame
from games.interface import Bot
from games.simulation import Played, play

MOST_DRAWS = 10
"""The percentage of games between novices that may be drawn."""
_GAME = FightCardGame()
_DUELS: Sequence[tuple[str, float, str, str | Bot]] = (
    ("novice against random", 58, "novice", "random"),
    ("expert against novice", 54, "expert", "novice"),
    ("expert against always attacking", 55, "expert", always_attack),
    ("expert against one that shuns blocks", 52, "expert", ExpertAvoiding("block")),
    ("expert against one that shuns stackables", 52, "expert", ExpertAvoiding("stackable")),
)


@dataclass(frozen=True)
class ArtMatchup:
    """Two arts, and the bots that play them, at one health total."""

    arts: Sequence[str]
    health: int
    bots: Sequence[str | Bot] = ("novice", "novice")

    def play(self, seed: str, *, swapped: bool = False) -> Played:
        order = -1 if swapped else 1
        start = _GAME.start(build_setup(self.arts[::order], self.health), seed)
        return play(_GAME, start, self.bots[::order], seed)


def _arts(bouts: int, seed: str) -> list[Part]:
    return [_round_robin(health, bouts, seed) for health in HEALTH_TOTALS]


def _bots(bouts: int, seed: str) -> list[Part]:
    return [_duel(name, low, bots, bouts, seed) for name, low, *bots in _DUELS]


TOPICS: Topics = {"arts": _arts, "bots": _bots}


def _round_robin(health: int, bouts: int, seed: str) -> Part:
    pairs, count = list(combinations(arts(), 2)), each(bouts, len(arts()) - 1)
    series = [Series(ArtMatchup(pair, health), count, f"{seed}/{health}/{'/'.join(pair)}") for pair in pairs]

    def measure(bench: Bench) -> list[Target]:
        samples = list(zip(pairs, bench.run(series), strict=True))
        played = pooled(sample for _, sample in samples).results
        draws = Target(
            f"{_GAME.name} draws at {health} health", 0, MOST_DRAWS, share(played.draws, played.bouts)
        )
        return [
            Target(f"{_GAME.name} {art.name} at {health} health", 42, 58, record_of(key, samples).win_rate)
            for key, art in arts().items()
        ] + [draws]

    return Part(count * len(pairs), measure)


def _duel(name: str, low: float, bots: Sequence[str | Bot], bouts: int, seed: str) -> Part:
    """Measure one bot against another, with every art against every art, at both health totals."""
    tables = list(product(arts(), arts(), HEALTH_TOTALS))
    count = -(-bouts // len(tables))
    series = [
        Series(ArtMatchup((one, other), health, bots), count, f"{seed}/{name}/{one}/{other}/{health}")
        for one, other, health in tables
    ]

    def measure(bench: Bench) -> list[Target]:
        return [Target(f"{_GAME.name} {name}", low, 100, pooled(bench.run(series)).win_rate)]

    return Part(count * len(tables), measure)
