"""The rules of the trading game. `state.py` runs a bout, and `exchange.py` resolves each exchange."""
