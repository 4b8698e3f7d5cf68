from django.dispatch import Signal

reviewer_stood_down = Signal()
"""Sent with `user`, inside the transaction that takes the role away or closes the account."""
