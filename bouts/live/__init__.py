"""A bout while it is being played: the worker's part, the clocks, and what streams follow."""
