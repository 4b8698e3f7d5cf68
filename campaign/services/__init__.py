"""Starts campaigns and their fights, casts their opponents, and exports or deletes a player's solo play."""
