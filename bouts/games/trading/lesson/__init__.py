"""The lesson that teaches the trading game: its script, its page and its API."""
