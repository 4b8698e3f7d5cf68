"""Prepares what a reviewer reads: a submission's details, its flags, and previews of a decision."""
