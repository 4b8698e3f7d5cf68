"""The models for collecting: copies and their ledger, packs and binders."""

from binders.models.binders import Binder, OptOut, Want
from binders.models.copies import Copy, LedgerEntry, Series, Step
from binders.models.follows import Follow
from binders.models.packs import Pack, PackKind

__all__ = [
    "Binder",
    "Copy",
    "Follow",
    "LedgerEntry",
    "OptOut",
    "Pack",
    "PackKind",
    "Series",
    "Step",
    "Want",
]
