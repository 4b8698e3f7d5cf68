"""Keeps `games.trading.deck_rules.assess` working for programs written against the first release."""

from games.trading.decks.rules import assess

__all__ = ["assess"]
