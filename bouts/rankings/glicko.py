"""The Glicko-2 rating system, as Mark Glickman defines it. The single-letter names are his paper's."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

TAU = 0.5
_SCALE = 173.7178
_TOLERANCE = 1e-6


@dataclass(frozen=True)
class Strength:
    rating: float = 1500
    deviation: float = 350
    volatility: float = 0.06


def rate(player: Strength, results: Sequence[tuple[Strength, float]]) -> Strength:
    """Return a strength after one period of results, each an opponent and a score of 1, 0.5 or 0."""
    phi = player.deviation / _SCALE
    information = surprise = 0.0
    for opponent, score in results:
        g = 1 / math.sqrt(1 + 3 * (opponent.deviation / _SCALE / math.pi) ** 2)
        expected = 1 / (1 + math.exp(-g * (player.rating - opponent.rating) / _SCALE))
        information += g**2 * expected * (1 - expected)
        surprise += g * (score - expected)
    volatility = _volatility(player.volatility, phi, v=1 / information, delta=surprise / information)
    new_phi = 1 / math.sqrt(1 / (phi**2 + volatility**2) + information)
    return Strength(player.rating + _SCALE * new_phi**2 * surprise, _SCALE * new_phi, volatility)


def after_idling(player: Strength, periods: int) -> Strength:
    """Return a strength after periods with no result. It grows no less certain than a newcomer's."""
    if not periods:
        return player
    grown = math.sqrt(player.deviation**2 + periods * (_SCALE * player.volatility) ** 2)
    return replace(player, deviation=min(grown, Strength.deviation))


def _volatility(sigma: float, phi: float, v: float, delta: float) -> float:
    start = math.log(sigma**2)

    def f(x: float) -> float:
        spread = phi**2 + v + math.exp(x)
        return math.exp(x) * (delta**2 - spread) / (2 * spread**2) - (x - start) / TAU**2

    a = start
    if delta**2 > phi**2 + v:
        b = math.log(delta**2 - phi**2 - v)
    else:
        b = start - TAU
        while f(b) < 0:
            b -= TAU
    # The Illinois method closes in on the root between a and b.
    f_a, f_b = f(a), f(b)
    while abs(b - a) > _TOLERANCE:
        c = a + (a - b) * f_a / (f_b - f_a)
        f_c = f(c)
        a, f_a = (b, f_b) if f_c * f_b <= 0 else (a, f_a / 2)
        b, f_b = c, f_c
    return math.exp(a / 2)
