"""The signal by which the services announce a change to an event."""

from django.dispatch import Signal

event_changed = Signal()
"""Sent with `event` after a commit that may have changed its matches. A crash can lose it."""
