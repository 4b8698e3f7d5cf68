"""Martial Arts Trading Cards: a bout between two decks, each led by a fighter's card."""
