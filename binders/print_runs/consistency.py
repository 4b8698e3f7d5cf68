"""Checks printed runs against the ledger, for `audit`."""

from collections import Counter
from collections.abc import Collection, Iterator

from binders.models import LedgerEntry, PrintedCode, PrintRun, Step

_OWN_STEPS = (Step.PRINTED, Step.CLAIMED, Step.CANCELLED)


def run_problems(run_ids: Collection[int]) -> Iterator[str]:
    for run in PrintRun.objects.filter(pk__in=run_ids).order_by("pk"):
        for fault in _faults(run):
            yield f"Printed run {run.pk}: {fault}."


def _faults(run: PrintRun) -> Iterator[str]:
    codes = PrintedCode.objects.filter(run=run)
    entries = LedgerEntry.objects.filter(copy__in=codes.values("copy"), step__in=_OWN_STEPS)
    steps = list(entries.values_list("copy", "step", "ref"))
    printed = sum(step == Step.PRINTED and ref == run.pk for _copy, step, ref in steps)
    if not run.size == codes.count() == printed:
        yield f"it has {run.size} cards, {codes.count()} codes and {printed} copies in the ledger"
    uses = Counter(copy for copy, step, _ref in steps if step != Step.PRINTED)
    for copy in sorted(copy for copy, count in uses.items() if count > 1):
        yield f"the code of copy {copy} was used {uses[copy]} times"
    if run.cancelled_at and (live := codes.filter(copy__acquired_by=Step.PRINTED).count()):
        yield f"it is cancelled, but {live} of its codes still work"
    if codes.exclude(copy__card=run.card_id).exists():
        yield f"some of its copies are not of {run.card_id}"
