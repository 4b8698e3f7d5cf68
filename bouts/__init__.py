"""Bouts of every game: the lobby, live play, replays and rankings."""
