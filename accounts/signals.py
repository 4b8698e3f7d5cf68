"""The signals by which apps higher up learn of changes to an account."""

from django.dispatch import Signal

reviewer_stood_down = Signal()
"""Sent with `user` when a reviewer loses the role or closes the account, inside that transaction."""

news_written = Signal()
"""Sent with `news`, a list of new rows of the outbox, inside the transaction that wrote them."""

tokens_revoked = Signal()
"""Sent with `user` and `administrator` when all of an account's tokens are revoked, in that transaction."""
