"""Stored decks and their validation, the builder and the deck lab."""
