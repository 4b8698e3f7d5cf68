"""Players' stored decks, the deck builder and the deck lab."""
