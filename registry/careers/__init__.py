"""Reads a person's career, and works out the tier, the stats and the signature that it earns."""
