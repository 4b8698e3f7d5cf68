"""The signals that the registry sends to the apps above it."""

from django.dispatch import Signal

cards_changed = Signal()
"""Sent inside the transaction that issues a revision of people's cards, retires them or merges them.

`card_ids` lists the cards. `replaced_by` maps each card retired by a merge to the one that takes its
place, and is otherwise empty. A merge sends it last, once the surviving card is up to date.
"""
