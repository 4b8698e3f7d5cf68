"""The rules of Super Fisto. Start at `state.py`, which runs the turns in `turns.py`."""
