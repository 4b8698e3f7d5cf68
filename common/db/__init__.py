"""Additions to Django's database layer: SQLite's backend, plain SQL and snapshots."""
