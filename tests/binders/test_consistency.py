"""The audit finds each way in which copies and their ledger can be made to disagree."""

import pytest
from django.db.models import F

from accounts.models import User
from binders.models import Copy, LedgerEntry, Pack, Series
from binders.services.copies import Move, move_copies
from tests.support.copies import extra_pack, ledger_problems, pulled

LEDGER = LedgerEntry._base_manager


def drop_first_jab():
    LEDGER.filter(copy__card="jab", serial=1).delete()
    Copy.objects.filter(card="jab", serial=1).delete()


TAMPERINGS = {
    "nobody holds it, but the ledger gives it to account": lambda: Copy.objects.update(owner=None),
    "passed it on while account": lambda: LEDGER.filter(step="traded").update(giver=None),
    "does not say how it was made": lambda: LEDGER.filter(step="pack").delete(),
    "but the ledger says No.": lambda: Copy.objects.update(serial=F("serial") + 10),
    "with no merge": lambda: LEDGER.filter(step="pack").update(serial=9),
    "it is marked “given”": lambda: Copy.objects.update(acquired_by="given"),
    "a deleted account holds it": lambda: User.objects.update(is_active=False),
    "its numbers run to 1, but 2 copies": lambda: Series.objects.update(last_serial=1),
    "its numbers run to 2, but 1 copies": drop_first_jab,
    "it is unopened, and made 5": lambda: Pack.objects.update(opened_at=None),
    "it is open, and made 0": lambda: Copy.objects.update(pack=None),
}


@pytest.mark.parametrize("expected", TAMPERINGS)
def test_the_audit_names_what_was_tampered_with(player, rival, expected, monkeypatch):
    monkeypatch.setattr("binders.services.packs.draw_cards", lambda dice: ["pad-work"] * 5)
    [traded, _kept] = pulled(player, "jab", "jab")
    move_copies([Move(traded.pk, player.pk, rival.pk)], "traded")
    extra_pack(player)
    assert ledger_problems() == []

    TAMPERINGS[expected]()

    assert expected in "\n".join(ledger_problems())
