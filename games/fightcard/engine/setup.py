"""Builds a game's setup, frozen as JSON so that later changes to the decks leave it alone."""

from collections.abc import Sequence

from games.dice import Dice
from games.fightcard.catalogue import art_json, arts, taunts
from games.interface import Json

RULES_VERSION = 2
"""The newest version, which new games use."""
QUICK_HEALTH = 10
LONG_HEALTH = 20
HEALTH_TOTALS = (QUICK_HEALTH, LONG_HEALTH)
TURN_LIMIT = 50


def build_setup(art_keys: Sequence[str], health: int = LONG_HEALTH, version: int = RULES_VERSION) -> Json:
    if len(art_keys) != 2:
        raise ValueError("Fight Card! needs two arts.")
    if health not in HEALTH_TOTALS:
        raise ValueError(f"Health starts at {QUICK_HEALTH} or {LONG_HEALTH}.")
    for key in art_keys:
        if key not in arts():
            raise ValueError(f"There is no art {key!r}. Choose from {', '.join(arts())}.")
    return {
        "version": version,
        "health": health,
        "turn_limit": TURN_LIMIT,
        "arts": [art_json(key) for key in art_keys],
        "taunts": taunts(),
    }


def draw_arts(seed: str) -> list[str]:
    """Return the keys of two different arts, chosen by the seed."""
    keys = list(arts())
    Dice(seed, "arts").shuffle(keys)
    return keys[:2]
