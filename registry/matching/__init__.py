"""Detects duplicates: record entries that tell of one real fight, and names that may be one person's.

`same_bout` is the rule for two entries, and `names` the rule for two names. `one_to_one` pairs lists of
entries by that rule, `duplicates` lists the likely doubles on record, and `opponent_entries` finds the other
fighter's entry for a bout. An import applies all this in `registry.imports.planning`.
"""
