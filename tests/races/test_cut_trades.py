"""PostgreSQL ends the connection of a trade or a claim, after each of its statements in turn."""

from functools import partial
from itertools import count

import psycopg
import pytest
from django.db import DatabaseError, InterfaceError, connection

from accounts.models import News
from binders.models import Copy, LedgerEntry, Trade
from binders.print_runs.claiming import claim
from binders.print_runs.runs import print_run
from binders.trades.offers import accept, offer
from tests.support import wait_until
from tests.support.registry import carded_fighter
from tests.support.trades import audit_problems, codes_of, past_first_week, pulled_ids


def stored():
    return [list(model.objects.order_by("pk").values()) for model in (Copy, LedgerEntry, Trade, News)]


def was_cut(act, statement, other):
    """Do the act, ending this connection from the other one just after its nth statement."""
    numbers = count(1)

    def cut(execute, *arguments):
        result = execute(*arguments)
        if next(numbers) == statement and connection.in_atomic_block:
            pid = connection.connection.info.backend_pid
            other.execute("SELECT pg_terminate_backend(%s)", [pid])
            is_there = partial(other.execute, "SELECT 1 FROM pg_stat_activity WHERE pid = %s", [pid])
            wait_until(lambda: not is_there().fetchone(), shortest=0.002)
        return result

    try:
        with connection.execute_wrapper(cut):
            act()
    except (DatabaseError, InterfaceError):
        connection.close()
        return True
    return False


def a_trade(player, rival, reviewer):
    past_first_week(player, rival)
    give, take = pulled_ids(player, "jab", "jab"), pulled_ids(rival, "cross")
    offer(player, rival, give[:1], [])
    return partial(accept, rival, offer(player, rival, give, take).pk)


def a_claim(player, rival, reviewer):
    run = print_run(player, carded_fighter(reviewer, owner=player).fighter_card_id, 1)
    return partial(claim, rival, *codes_of(run))


@pytest.mark.parametrize("prepare", [a_trade, a_claim])
def test_wherever_the_connection_is_cut_all_of_it_happened_or_none(
    transactional_db, prepare, player, rival, reviewer
):
    act, before = prepare(player, rival, reviewer), stored()

    with psycopg.connect(**connection.get_connection_params(), autocommit=True) as other:
        for statement in count(1):
            if not was_cut(act, statement, other):
                break
            assert stored() == before

    assert statement > 10
    assert stored() != before
    assert audit_problems() == []
