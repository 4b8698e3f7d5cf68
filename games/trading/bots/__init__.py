"""The computer players of the trading game."""
