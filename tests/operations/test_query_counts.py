"""The busiest pages ask the database as often for many rows as for few.

The tests of the galleries, the list of decks and the pages of an event have more of the same.
"""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from bouts.live import advancing
from bouts.services import play
from decks.services.editing import create_deck
from games.hosted import GAMES
from games.trading.cards.catalogue import catalogue
from registry.models import Card
from tests.support.bouts import play_out, prompt_of, start_bout
from tests.support.decks import make_deck
from tests.support.registry import carded_crew, carded_fighter, verified_bouts, verified_title


@pytest.fixture
def queries(client, player):
    client.force_login(player)

    def count(*addresses):
        counts = {}
        for address in addresses:
            with CaptureQueriesContext(connection) as made:
                assert client.get(address).status_code == 200
            counts[address] = len(made)
        return counts

    return count


def test_more_rows_cost_no_more_queries_for_filtered_galleries_and_searches(queries, reviewer):
    lists = [
        f"{root}/{kind}/{query}"
        for root in ("", "/api/v1")
        for kind in ("fighters", "cards")
        for query in ("?order=name&discipline=boxing", "?search=quill")
    ]
    carded_fighter(reviewer, "Ada Quill")
    few = queries(*lists)

    for name in ("Abe Quill", "Abi Quill", "Ace Quill"):
        carded_fighter(reviewer, name, ring_names=[f"Sor {name}"], country="TH", title="world")
    carded_crew(reviewer, "Ali Quill")

    assert queries(*lists) == few


def test_more_rows_cost_no_more_queries_for_a_fighter_and_the_proof_of_their_card(queries, reviewer):
    mara = carded_fighter(reviewer, title="regional")
    pages = (
        f"/fighters/{mara.pk}/",
        f"/cards/{mara.fighter_card_id}/",
        f"/api/v1/fighters/{mara.pk}/record/",
    )
    few = queries(*pages)

    for name in ("Abe One", "Abi Two", "Ace Three"):
        opponent = carded_fighter(reviewer, name)
        verified_bouts(reviewer, mara, wins=2, opponent=opponent)
        verified_bouts(reviewer, opponent, losses=1, opponent=mara, event="The return")
    verified_title(reviewer, mara, "regional")

    assert queries(*pages) == few


def test_more_rows_cost_no_more_queries_for_a_deck(queries, reviewer, player):
    people = [carded_fighter(reviewer).fighter_card_id, carded_crew(reviewer).corner_card_id]
    small = create_deck(player, "Small", people[:1]).get_absolute_url()
    people.append(carded_crew(reviewer, "Cal Second", "trainer").corner_card_id)
    large = create_deck(player, "Large", [*people, *list(catalogue())[:40]]).get_absolute_url()

    counts = queries(small, large)

    assert Card.objects.filter(pk__in=people).count() == 3
    assert counts[small] == counts[large]


@pytest.mark.parametrize("game", GAMES)
def test_more_rows_cost_no_more_queries_for_a_live_bout(queries, reviewer, player, rival, game):
    deck = make_deck(player, fighter=carded_fighter(reviewer).fighter_card_id)
    bout = start_bout(player, rival, game=game, deck=deck.pk)

    def until_the_player_is_asked(least):
        while bout.actions.count() < least or not prompt_of(bout, player):
            seat = bout.seats.filter(deadline__isnull=False).last()
            play.choose(seat.user, bout.pk, seat.prompt["id"], seat.prompt["default"])
            advancing.advance(bout.pk)
        return queries(f"/bouts/{bout.pk}/", f"/bouts/{bout.pk}/stream/", f"/api/v1/bouts/{bout.pk}/events/")

    queries(f"/bouts/{bout.pk}/")  # The first visit may also read what is then kept.
    assert until_the_player_is_asked(0) == until_the_player_is_asked(6)


def test_more_rows_cost_no_more_queries_for_a_finished_bout(queries, player, rival):
    brief, whole = start_bout(player, rival), play_out(start_bout(player, rival))
    play.concede(rival, brief.pk)
    play_out(brief)

    counts = queries(brief.get_absolute_url(), whole.get_absolute_url())

    assert whole.event_count > 3 * brief.event_count
    assert len(set(counts.values())) == 1
