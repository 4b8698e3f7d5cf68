"""The models for collecting: copies and their ledger, packs and binders."""

from binders.models.binders import Binder, OptOut, Want
from binders.models.copies import Copy, LedgerEntry, Series, Step
from binders.models.follows import Follow
from binders.models.packs import Pack, PackKind
from binders.models.print_runs import PrintedCode, PrintRun
from binders.models.trades import Lapse, Trade, TradeLine, TradeStatus

__all__ = [
    "Binder",
    "Copy",
    "Follow",
    "Lapse",
    "LedgerEntry",
    "OptOut",
    "Pack",
    "PackKind",
    "PrintRun",
    "PrintedCode",
    "Series",
    "Step",
    "Trade",
    "TradeLine",
    "TradeStatus",
    "Want",
]
