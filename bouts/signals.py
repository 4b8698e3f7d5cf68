"""The signal by which other apps learn that a bout has ended."""

from django.dispatch import Signal

bout_ended = Signal()
"""Sent with `bout_id` after the commit that finished or cancelled it. A crash can lose it."""
