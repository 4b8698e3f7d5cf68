"""Builds a game's setup: the JSON in which its deck and numbers are frozen."""

from games.fisto.cards import deck_data
from games.interface import Json

RULES_VERSION = 1
"""The newest version, which new games use."""
SEATS = range(2, 7)


def build_setup(seats: int, first: int | None = None, version: int = RULES_VERSION) -> Json:
    """Return the setup for this many seats. If `first` names no seat, the seed chooses who starts."""
    if seats not in SEATS:
        raise ValueError(f"Super Fisto is for {SEATS[0]} to {SEATS[-1]} players.")
    if first is not None and first not in range(seats):
        raise ValueError(f"There is no seat {first} at a table of {seats}.")
    data = deck_data()
    return {
        "version": version,
        "seats": seats,
        "first": first,
        "cards": data["cards"],
        "hand_size": data["hand_size"],
        "turn_limit": data["turn_limit"],
    }
