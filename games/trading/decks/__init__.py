"""Decks: what makes one legal, deck lists as text, starter decks, and statistics about a deck."""
