"""The card text, commentary, rulebook and look-up tables of the trading game."""
