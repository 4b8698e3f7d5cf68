"""Everything that a report, a measure or a block changes, and the checks of who may."""
