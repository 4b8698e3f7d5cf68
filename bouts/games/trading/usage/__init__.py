"""How often people play each card and deck of the trading game, and win with it."""
