"""How many queries each step of a choice makes. A busy site makes these hundreds of times a second."""

from contextlib import contextmanager

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from bouts.live import advancing
from bouts.services.access import Viewpoint
from tests.bouts.helpers import GUARD, move
from tests.support.bouts import PageDoor, prompt_of, start_bout


@contextmanager
def queries(count):
    with CaptureQueriesContext(connection) as made:
        yield
    statements = [each["sql"][:150] for each in made if "SAVEPOINT" not in each["sql"]]
    assert len(statements) == count, "\n".join(statements)


@pytest.fixture
def bout(player, rival):
    """A bout whose first exchange is over, so that its setup is in memory."""
    bout = start_bout(player, rival)
    move(bout, player, rival)
    return bout


def test_an_exchange_between_two_people_makes_a_fixed_number_of_queries(bout, player, rival):
    first, second = [(PageDoor(user), prompt_of(bout, user)) for user in (player, rival)]

    with queries(9):
        assert first[0].choose(bout, first[1], GUARD)
    with queries(8):
        assert second[0].choose(bout, second[1], GUARD)
    with queries(7):
        advancing.advance(bout.pk)


def test_a_table_is_read_in_one_query_and_its_new_events_in_another(bout, player):
    with queries(2):
        viewpoint = Viewpoint.at_table(bout.pk, player)
        assert (viewpoint.names, viewpoint.prompt["kind"]) == (["player", "rival"], "exchange")
        assert viewpoint.view
        assert viewpoint.numbered_events(after=1)
