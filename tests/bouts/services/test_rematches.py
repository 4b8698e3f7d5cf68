import pytest

from bouts.models import Bout
from bouts.services import lobby, play
from bouts.services.table_requests import read_table_request
from tests.support.bouts import PageDoor, play_out


def finished(player, rival, game="trading", entry=None):
    bout = lobby.open_table(player, read_table_request({"game": game, "opponents": ["rival"]}))
    lobby.take_seat(rival, bout.pk, entry or {})
    play.concede(rival, bout.pk)
    return play_out(bout)


@pytest.mark.parametrize("game", ["trading", "fightcard"])
def test_accepting_from_the_new_bouts_own_page_keeps_the_deck_or_art(door, player, rival, game):
    last = finished(player, rival, game, {"deck": "judo"})
    brought = last.seats.get(user=rival).lineup
    # Several times, since a line-up that was left to chance could be the same once.
    for _ in range(5):
        offer = lobby.rematch(player, last.pk)
        page = PageDoor(rival).client.get(offer.get_absolute_url()).text
        assert 'name="deck"' not in page
        assert 'name="art"' not in page
        assert "player wants a rematch" in page

        door(rival).accept(offer)

        assert offer.seats.get(user=rival).lineup == brought
        play.concede(rival, offer.pk)
        last = play_out(offer)


def test_a_program_may_still_bring_another_deck(api, player, rival):
    last = finished(player, rival, entry={"deck": "judo"})
    offer = lobby.rematch(player, last.pk)

    api(rival).post(f"/api/v1/bouts/{offer.pk}/join/", {"deck": "boxing"})

    assert offer.seats.get(user=rival).lineup != last.seats.get(user=rival).lineup


@pytest.mark.parametrize("ending", ["withdrawn", "declined", "lapsed"])
def test_the_offer_shows_on_the_last_bouts_page_and_goes_when_it_is_off(clock, player, rival, ending):
    last = finished(player, rival)
    offer, client = lobby.rematch(player, last.pk), PageDoor(rival).client
    assert "player wants a rematch" in client.get(last.get_absolute_url()).text
    assert ">Rematch<" in client.get("/play/").text
    last.refresh_from_db()

    if ending == "lapsed":
        clock.run(minutes=30)
    else:
        lobby.leave_table(player if ending == "withdrawn" else rival, offer.pk)

    update = client.get(f"/bouts/{last.pk}/stream/?version={last.version}").text
    assert 'id="result"' in update
    assert "wants a rematch" not in update


def test_accepting_an_offer_that_was_just_withdrawn_makes_no_new_one(player, rival):
    last = finished(player, rival)
    offer, client = lobby.rematch(player, last.pk), PageDoor(rival).client
    before_the_button = client.get(last.get_absolute_url()).text.partition("Accept the rematch")[0]
    address = before_the_button.rpartition('action="')[2].partition('"')[0]
    lobby.leave_table(player, offer.pk)

    assert "The host closed the table" in client.post(address, follow=True).text
    assert Bout.objects.count() == 2
