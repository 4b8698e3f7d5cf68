"""Stored decks."""
