"""Helpers that put copies in binders, and check that all are accounted for."""

from itertools import count
from random import Random

from binders.models import Step
from binders.services.copies import make_copies
from binders.services.packs import open_pack
from operations.consistency import all_checks

_COLLECTING = {"history", "copies", "numbers", "serial numbers"}
_causes = count()


def pulled(user, *card_ids):
    """Give the user a copy of each card, as if out of a pack."""
    return make_copies(card_ids, user, Step.PACK)


def extra_pack(user, seed=0):
    """Open a pack that leaves the user's starting pack alone."""
    pack = user.packs.create(kind="earned", cause=f"test:{next(_causes)}", day="2020-01-01")
    return open_pack(user, pack.cause, Random(seed))


def ledger_problems():
    """Run the parts of the audit that concern copies."""
    return [problem for check in all_checks() if check.name in _COLLECTING for problem in check.problems()]
