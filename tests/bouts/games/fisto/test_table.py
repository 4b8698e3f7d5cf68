import json
import re
from dataclasses import asdict

import pytest
from django.http import QueryDict
from django.template.loader import render_to_string

from bouts.games.fisto.board import Board
from bouts.games.fisto.card_faces import faces
from bouts.games.fisto.screen import FistoScreen
from bouts.services import play
from games import transcript
from games.fisto.cards import catalogue
from tests.bouts.games.fisto.tables import advice, next_to_move, seeded_table
from tests.games.fisto.scripted import NAMES, Scripted
from tests.support.bouts import PageDoor, start_bout


def play_until(bout, wanted):
    while (seat := next_to_move(bout)) and not wanted(seat):
        play.choose(seat.user, bout.pk, seat.prompt["id"], advice(bout, seat, "novice"))
    bout.refresh_from_db()
    return seat


def test_six_seats_are_played_through_the_api_exported_and_replayed(api, client, player, rival):
    bout = seeded_table("six", player, rival, bots=["novice", "expert", "random", "novice"])
    clients = {player: api(player), rival: api(rival)}
    while seat := next_to_move(bout):
        choice = {"prompt": seat.prompt["id"], "action": advice(bout, seat, "novice")}
        assert clients[seat.user].post(f"/api/v1/bouts/{bout.pk}/actions/", choice).status_code == 202

    result = api().get(f"/api/v1/bouts/{bout.pk}/").json()["result"]
    assert sorted(result["ranking"]) == [[seat] for seat in range(6)]
    transcript.verify(api().get(f"/api/v1/bouts/{bout.pk}/export/").json())
    ringside, corner = (client.get(f"/bouts/{bout.pk}/replay/{tail}?step=1") for tail in ("", "1/"))
    assert "sf-held" not in ringside.text
    assert sum(held.copies for held in corner.context["board"].own.hand) == 8
    last = client.get(f"/bouts/{bout.pk}/replay/?step={ringside.context['step'].paginator.num_pages}")
    assert all(chair.place for chair in last.context["board"].chairs)


def test_a_page_draws_no_card_that_its_viewer_cannot_see(client, player, rival):
    bout = seeded_table("secret", player, rival)
    hands = {seat.user: set(seat.view["hands"][seat.number]) for seat in bout.seats.all()}
    for user in (player, rival, None):
        page = PageDoor(user).client.get(bout.get_absolute_url()).text
        drawn = {
            id for id, card in catalogue().items() if f'">{card.name}</span><span class="sf-text">' in page
        }
        assert drawn == hands.get(user, set())


def test_a_play_that_carries_a_penalty_says_so_beforehand(player, rival):
    bout = seeded_table("two", player, rival, youngest="player")
    page = PageDoor(player).client.get(bout.get_absolute_url())
    assert json.loads(page.context["asking"].script)["costs"] == {"black chi": 3}


def test_under_blackout_the_page_shows_a_player_only_the_backs_of_their_cards(player, rival):
    bout = seeded_table("blind-43", player, rival)
    seat = play_until(bout, lambda seat: seat.view["blind"] and seat.prompt["kind"] == "turn")
    page = PageDoor(seat.user).client.get(bout.get_absolute_url()).text
    assert page.count("data-position=") == seat.view["sizes"][seat.number]
    assert "data-card=" not in page


def test_a_blind_player_sees_the_cards_that_they_have_turned_over(player, rival):
    bout = seeded_table("blind-43", player, rival)
    seat = play_until(bout, lambda seat: seat.prompt["kind"] == "flipped")
    page = PageDoor(seat.user).client.get(bout.get_absolute_url()).text
    assert re.findall('data-card="(.+?)"', page) == seat.view["flipped"]
    assert page.count("data-position=") == seat.view["sizes"][seat.number] - len(seat.view["flipped"])


@pytest.mark.parametrize(
    "fields", [{"do": "fly"}, {"do": "draw", "target": "²"}, {"do": "draw", "to": "9" * 5000}]
)
def test_a_form_that_makes_no_move_is_refused_and_the_prompt_stands(player, rival, fields):
    bout = start_bout(player, rival, game="fisto", youngest="player")
    door, prompt = PageDoor(player), bout.seats.get(user=player).prompt
    assert not door.choose(bout, prompt, fields)
    assert door.open_prompt(bout) == prompt["id"]


def test_a_blind_player_may_play_and_then_draw():
    game, screen = Scripted("fisto fisto", "red", physics="blackout"), FistoScreen()
    for form in ("do=flip&position=0&draw_afterwards=on", "do=play&card=fisto&pile=chi"):
        game.bout.apply(0, screen.action(asdict(game.bout.prompt(0)), QueryDict(form)))
    assert (game.pile(), game.deeds(0)) == ("blue fisto", {"draw", "end"})


def test_the_physics_pile_lies_on_the_opposite_side_of_the_factory_from_the_chi_pile():
    game = Scripted("red", "red")
    board = Board(game.bout.view(None), game.events, NAMES[:2])
    assert [pile.key for pile in board.centre] == ["chi", "factory", "physics", "dustbin"]


@pytest.mark.parametrize(("card", "kind", "level"), [("mini-fisto", "Fisto", "−1"), ("chi-3", "Chi", "3")])
def test_a_level_is_shown_directly_after_the_card_type(card, kind, level):
    drawn = render_to_string("bouts/fisto/card.html", {"face": faces(catalogue())[card]})
    assert f'{kind}</span><span class="sf-level">{level}<' in drawn


def test_a_player_who_is_out_is_no_longer_offered_to_resign(player, rival, make_user):
    bout = start_bout(player, rival, make_user("third"), game="fisto")
    play.concede(rival, bout.pk)
    next_to_move(bout)
    pages = [PageDoor(user).client.get(bout.get_absolute_url()).text for user in (player, rival)]
    assert ["Resign" in page for page in pages] == [True, False]
