"""The trading game's rules versions. `docs/developing/extending.md` says how to make another."""

RULES_VERSION = 2
"""The newest version, which new bouts use."""
VERSIONS = range(1, RULES_VERSION + 1)
