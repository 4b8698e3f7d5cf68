"""The API for decks and the deck lab."""
