"""What the page of a bout leads on to, whatever its game."""

import pytest

from games.hosted import GAMES
from tests.bouts.helpers import give_up, page
from tests.support.bouts import PageDoor, start_bout


@pytest.mark.parametrize("game", GAMES)
def test_a_live_table_leads_to_the_opponents_page_where_they_can_be_blocked(player, rival, game):
    bout = start_bout(player, rival, game=game, rated=False)

    assert '<a href="/players/rival/">rival</a>' in page(bout, player)


def test_a_live_bout_of_an_event_leads_back_to_it(player, rival):
    bout = start_bout(player, rival)
    bout.save_change(event_path="/events/7/")

    assert 'href="/events/7/"' in page(bout, None)


def test_a_guest_who_keeps_their_account_from_a_result_comes_back_to_it(guest):
    bout = start_bout(guest, bots=["random"])
    give_up(bout, guest)
    address = f"/account/keep/?next={bout.get_absolute_url()}"
    assert f'href="{address}"' in page(bout, guest)

    form = {"username": "wren", "password1": "a fictional phrase", "password2": "a fictional phrase"}

    assert PageDoor(guest).client.post(address, form).url == bout.get_absolute_url()


@pytest.mark.parametrize(("version", "is_marked"), [(1, True), (2, False)])
def test_only_an_old_rules_version_is_marked_among_the_terms(player, version, is_marked):
    bout = start_bout(player, bots=["random"])
    bout.save_change(rules_version=version)

    heading, _end, rest = page(bout, player).partition('id="bout"')

    assert ("Rules version" in heading) == is_marked
    assert f"Rules version {version}" in rest
