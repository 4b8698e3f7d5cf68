"""The process that is opening a pack is killed before its last write."""

import signal

import pytest

from tests.support.migrated import migrate
from tests.support.site import Site

OPEN_A_PACK = """
import os, signal
from accounts.models import User
from binders.models import Copy, LedgerEntry
from binders.services.packs import open_pack

def die(entries):
    print(Copy.objects.count(), flush=True)
    os.kill(os.getpid(), signal.SIGKILL)

if {dies}:
    LedgerEntry.objects.bulk_create = die
open_pack(User.objects.get_or_create(username="fan")[0], "starting")
print(Copy.objects.count(), LedgerEntry.objects.count())
"""


@pytest.mark.slow
def test_a_pack_that_was_half_open_at_the_kill_is_still_whole(tmp_path):
    site = Site(tmp_path)
    migrate(site)

    killed = site.run("shell", "-v0", "-c", OPEN_A_PACK.format(dies=True))

    assert (killed.returncode, killed.stdout.strip()) == (-signal.SIGKILL, "5")
    assert site.succeed("shell", "-v0", "-c", OPEN_A_PACK.format(dies=False)) == "5 5"
