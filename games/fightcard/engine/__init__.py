"""The rules of Fight Card! `state.py` runs a game, and `scoring.py` counts a turn's damage."""
