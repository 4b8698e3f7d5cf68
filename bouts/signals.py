"""The signals by which other apps learn that a bout has ended, and add to its page."""

from django.dispatch import Signal

bout_ended = Signal()
"""Sent with `bout_id` after the commit that finished or cancelled it. A crash can lose it."""

drawing_page = Signal()
"""Sent with `viewpoint` when a bout's whole page or its result is drawn, and never for an exchange's update.

A receiver returns a list of `bouts.additions.Addition`, or None.
"""
