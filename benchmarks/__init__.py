"""Measurements of speed. `scripts/benchmark` runs them, and the manual's page on speed has their figures."""
