"""Reads a person's career, and works out the tier (`tiers.py`) and the stats (`stats.py`) that it earns."""
