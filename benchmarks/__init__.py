"""Measurements of speed. `scripts/benchmark` runs them, and docs/speed.md gives their figures."""
