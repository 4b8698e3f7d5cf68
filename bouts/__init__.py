"""Stored bouts of any game."""
