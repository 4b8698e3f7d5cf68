"""The signals that the registry sends to the apps above it."""

from django.dispatch import Signal

cards_changed = Signal()
"""Sent inside the transaction that issues a revision of people's cards, retires them or merges them.

`card_ids` lists the cards. `replaced_by` maps each card retired by a merge to the one that takes its
place, and is otherwise empty. A merge sends it last, once the surviving card is up to date.
"""

owner_changed = Signal()
"""Sent with `profile_id` inside the transaction that approves or revokes a claim to that profile."""

profiles_merged = Signal()
"""Sent with `keep` and `duplicate`, the two locked profiles, inside the transaction that merges them."""
