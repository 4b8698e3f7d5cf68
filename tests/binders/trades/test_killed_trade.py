"""A process is killed halfway through a trade."""

import os
import signal
import subprocess
import sys

import pytest
from django.db import connection

from binders.models import Trade
from binders.trades import offers
from tests.support.trades import audit_problems, holdings, steps_of

# It dies once one side's copies have moved, and the other's have not.
ACCEPT_AND_DIE = """
import os, signal, sys, django
from django.conf import settings

settings.DATABASES["default"]["NAME"] = sys.argv[1]
django.setup()
from django.db import connection
from binders.models import Trade
from binders.trades import offers

def die(execute, sql, *rest):
    result = execute(sql, *rest)
    if sql.startswith('UPDATE "binders_copy"'):
        os.kill(os.getpid(), signal.SIGKILL)
    return result

trade = Trade.objects.get()
with connection.execute_wrapper(die):
    offers.accept(trade.receiver, trade.pk)
"""


@pytest.mark.slow
@pytest.mark.both_databases
def test_a_trade_whose_process_is_killed_leaves_no_trace_and_can_be_accepted_again(
    transactional_db, player, rival, jab, cross
):
    trade = offers.offer(player, rival, [jab], [cross])
    command = [sys.executable, "-c", ACCEPT_AND_DIE, str(connection.settings_dict["NAME"])]

    died = subprocess.run(
        command, env=os.environ | {"DJANGO_SETTINGS_MODULE": "ringside.settings"}, check=False
    )

    assert died.returncode == -signal.SIGKILL
    assert (holdings(player), holdings(rival), steps_of(jab)) == ({jab}, {cross}, ["pack"])
    assert Trade.objects.get().is_open
    offers.accept(rival, trade.pk)
    assert (holdings(player), holdings(rival), audit_problems()) == ({cross}, {jab}, [])
