"""Additions to Django's database layer: the two backends, prepared statements and snapshots."""
