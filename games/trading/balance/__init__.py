"""Measures whether the trading game is fair, for `ringside balance`."""
