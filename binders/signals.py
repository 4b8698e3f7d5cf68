"""The signals by which other parts of the site learn what has happened to copies."""

from django.dispatch import Signal

copies_moved = Signal()
"""Sent with `copy_ids`, `step` and `ref` inside the transaction that changes those copies' owners."""
