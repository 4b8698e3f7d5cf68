import json
import re

import pytest
from django.test import Client

from bouts.games.fightcard.screen import FightCardScreen, forecasts
from bouts.games.fightcard.table_state import TableState
from bouts.live import advancing
from bouts.models import Bout
from bouts.services import lobby, play
from bouts.services.table_requests import read_table_request
from games.fightcard.cards import art_from_json
from games.fightcard.catalogue import arts
from tests.games.fightcard.sample import setups
from tests.games.fightcard.staged import GAME, SPARRING
from tests.games.playthrough import record, through_json
from tests.support.bouts import ApiDoor, PageDoor, play_out, prompt_of, start_bout

pytestmark = pytest.mark.django_db


def cards_on(page):
    return re.findall(r'class="fc-name">([^<]+)', page.text)


def names(bout, seat, cards):
    by_id = art_from_json(bout.setup["arts"][seat]).by_id
    return [by_id[card].name for card in cards]


def post_row(door, bout, **fields):
    form = {"prompt": prompt_of(bout, door.user)["id"], **fields}
    reply = door.client.post(f"/bouts/{bout.pk}/choose/", form, headers={"HX-Request": "true"})
    return json.loads(reply["HX-Trigger"])["acted"]["refusal"]


def test_a_program_chooses_arts_and_health_and_plays_a_bot_to_the_end(player):
    api = ApiDoor(player)
    request = {"game": "fightcard", "bots": ["expert"], "art": "judo", "bot_art": "boxing", "health": 10}
    bout = Bout.objects.get(pk=api.client.post("/api/v1/bouts/", request).json()["id"])

    while (seen := api.client.get(f"/api/v1/bouts/{bout.pk}/").json())["status"] == "live":
        assert api.choose(bout, seen["prompt"], {"cards": seen["prompt"]["choices"]["cards"][2:]})
        advancing.advance(bout.pk)

    assert [side["art"]["id"] for side in seen["view"]["sides"]] == ["judo", "boxing"]
    assert seen["view"]["full_health"] == 10
    assert seen["result"]["ending"] in ("knockout", "double_knockout")


@pytest.mark.parametrize(("field", "value"), [("art", "sumo"), ("bot_art", "sumo"), ("health", 15)])
def test_an_unknown_art_or_health_total_is_refused_by_name(player, field, value):
    reply = ApiDoor(player).client.post(
        "/api/v1/bouts/", {"game": "fightcard", "bots": ["novice"], field: value}
    )
    assert reply.status_code == 400
    assert list(reply.json()["fields"]) == [field]


def test_face_down_cards_and_the_taunt_reach_no_other_page_until_both_rows_are_down(player, rival):
    bout = start_bout(player, rival, game="fightcard", art="judo")
    red, blue, watcher = PageDoor(player), PageDoor(rival), PageDoor(None)
    hand, their_hand = (prompt_of(bout, user)["choices"]["cards"] for user in (player, rival))
    row = [hand[4], hand[0], hand[2]]

    assert post_row(red, bout, slot1=row[0], slot2=row[1], slot3=row[2], taunt="towel") == ""
    advancing.advance(bout.pk)

    address = bout.get_absolute_url()
    assert cards_on(red.client.get(address)) == names(bout, 0, [*row, *kept_from(hand, row)])
    assert cards_on(blue.client.get(address)) == names(bout, 1, their_hand)
    assert cards_on(watcher.client.get(address)) == []
    assert "fetch your towel" not in watcher.client.get(address).text

    play.choose(rival, bout.pk, "turn-1", {"cards": their_hand[:3]})
    advancing.advance(bout.pk)

    assert cards_on(watcher.client.get(address)) == names(bout, 1, their_hand[:3]) + names(bout, 0, row)
    assert "fetch your towel" in watcher.client.get(address).text


def kept_from(hand, row):
    left = list(hand)
    for card in row:
        left.remove(card)
    return left


def test_a_row_with_a_gap_is_refused_and_the_prompt_stays_open(player):
    bout = start_bout(player, game="fightcard", bots=["novice"])
    first, second, *_ = prompt_of(bout, player)["choices"]["cards"]
    assert "exactly three" in post_row(PageDoor(player), bout, slot1=first, slot3=second)
    assert prompt_of(bout, player)["id"] == "turn-1"


@pytest.mark.parametrize("seat", [None, 0, 1])
def test_events_alone_redraw_what_the_engine_showed_at_every_turn(seat):
    recording = record("fightcard", setups()[-1], "reshuffles", "novice")
    fight, events = GAME.start(recording["setup"], recording["seed"])
    for step in recording["actions"]:
        if len(fight.waiting()) == 2:
            view, mat = fight.view(seat), TableState([event for event in events if event.visible_to(seat)])
            drawn = [[half.health, half.pile, half.discards] for half in mat.halves]
            assert drawn == [[side["health"], side["pile"], side["discards"]] for side in view["sides"]]
            assert [move.id for half in mat.halves for move in half.hand] == view["hand"]
            assert mat.turn == view["turn"]
        events += fight.apply(*through_json(step))
    assert any(event.kind == "shuffle" for event in events)


def test_a_replay_turns_over_one_pair_of_cards_a_step_and_shows_a_hand_only_from_its_corner(player):
    bout = play_out(start_bout(player, game="fightcard", bots=["novice"], health=10))
    events = [row.as_event() for row in bout.events.all()]
    steps = len(FightCardScreen().replay_pauses(events))
    turns = events[-1].data["turn"]

    def shown(corner, step):
        return len(cards_on(Client().get(f"/bouts/{bout.pk}/replay/{corner}?step={step}")))

    assert steps == 1 + 3 * turns
    assert [shown("", step) for step in range(1, steps + 1)] == [0, *[2, 4, 6] * turns]
    assert [shown("1/", step) for step in (1, 2, steps)] == [5, 7, 11]


def test_a_fight_conceded_before_any_card_still_has_a_table_and_a_replay(player, rival):
    bout = start_bout(player, rival, game="fightcard")
    play.concede(rival, bout.pk)
    advancing.advance(bout.pk)
    for path in ("", "replay/"):
        page = Client().get(f"/bouts/{bout.pk}/{path}")
        assert "player wins" in page.text
        assert cards_on(page) == []


def test_the_forecast_names_the_combo_the_risk_and_the_waste():
    art = art_from_json(SPARRING)
    told = forecasts([art.by_id[card] for card in ("jab", "cross", "flying", "dodge", "low-block")], art)
    assert len(told) == 60
    assert told["jab cross dodge"] == "Deals up to 3, with One-Two."
    assert told["flying cross jab"] == "Deals up to 4. None if the stack is stopped."
    assert told["flying dodge low-block"] == "No attack this turn. Wastes Flying."


def test_the_new_bout_form_offers_every_art(player):
    page = PageDoor(player).client.get("/play/new/?game=fightcard")
    assert re.findall(r'name="art" value="(\w+)"', page.text) == list(arts())


def test_after_a_double_knockout_both_are_offered_another_fight_at_once(player, rival):
    request = {"game": "fightcard", "opponents": ["rival"], "art": "boxing", "health": 10}
    bout = lobby.open_table(player, read_table_request(request))
    Bout.objects.filter(pk=bout.pk).update(seed="level-3")
    lobby.take_seat(rival, bout.pk, {"art": "boxing"})
    assert play_out(bout).ending == "double_knockout"
    for user in (player, rival):
        page = PageDoor(user).client.get(bout.get_absolute_url()).text
        assert "A draw" in page
        assert f'action="/bouts/{bout.pk}/rematch/"' in page
