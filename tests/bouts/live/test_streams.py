"""What the streams of a bout, its waiting room and the lobby carry."""

import re

import pytest
from django.utils.html import escape
from selectolax.lexbor import LexborHTMLParser

from accounts.services.tokens import issue_token
from bouts.live import advancing
from bouts.models import Bout
from bouts.services import lobby, play
from bouts.services.table_requests import read_table_request
from decks.services.editing import create_deck
from decks.services.legality import legal_deck
from games.hosted import GAMES
from games.trading.decks.starters import starter_deck
from games.trading.enums import Discipline
from tests.support.bouts import play_out, prompt_of, start_bout
from tests.support.streams import logged_in, messages_in


@pytest.fixture(autouse=True)
def _spectators_do_not_wait(monkeypatch):
    monkeypatch.setattr("bouts.live.feeds._SPECTATORS_PAUSE_SECONDS", 0.001)


def token_for(user):
    return {"Authorization": f"Token {issue_token(user)}"}


def move(bout, user, action=None):
    prompt = prompt_of(bout, user)
    play.choose(user, bout.pk, prompt["id"], action or prompt["default"])
    advancing.advance(bout.pk)
    bout.refresh_from_db()


def streams_of(listen, bout, user):
    """Open the page's stream and the API's, as this user or as a stranger."""
    headers = logged_in(user)[1] if user else None
    return [listen(f"{root}/bouts/{bout.pk}/stream/", headers) for root in ("", "/api/v1")]


def catch_up(streams, bout):
    return [stream.next(lambda message: message.id == str(bout.version)).data for stream in streams]


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_a_program_is_sent_what_it_could_have_asked_for_and_every_event_once(
    listen, api, player, rival, game
):
    bout = start_bout(player, rival, game=game)
    path = f"/api/v1/bouts/{bout.pk}/"
    stream, client = listen(f"{path}stream/", token_for(player)), api(player)
    for _ in range(3):
        move(bout, bout.seats.filter(deadline__isnull=False).first().user)
        pushed = stream.next(lambda message: message.id == str(bout.version)).json
        del pushed["events"]
        assert pushed == client.get(path).json()

    play.concede(rival, bout.pk)
    play_out(bout)

    last = stream.rest()[-1]
    assert last.json["result"] == client.get(path).json()["result"] is not None
    events = [event for message in stream.messages for event in message.json["events"]]
    assert events == client.get(f"{path}events/?page_size=500").json()["results"]
    assert client.get(f"{path}stream/", headers={"Last-Event-ID": last.id}).status_code == 204
    [resumed] = messages_in(client.get(f"{path}stream/?after={events[-2]['number']}"))
    assert resumed.json["events"] == events[-1:]


def test_blue_and_spectators_are_pushed_the_same_whichever_card_red_chose(
    listen, player, rival, time_machine, monkeypatch
):
    time_machine.move_to("2030-01-01", tick=False)
    monkeypatch.setitem(Bout._meta.get_field("seed").__dict__, "_get_default", lambda: "1" * 64)
    received, own = [], []
    for choice in (0, -1):
        bout = start_bout(player, rival, deck="boxing")
        watching, reds = (
            [*streams_of(listen, bout, rival), *streams_of(listen, bout, None)],
            streams_of(listen, bout, player),
        )
        before = catch_up(watching, bout)
        attacks = [option for option in prompt_of(bout, player)["choices"]["attack"] if option["playable"]]

        move(bout, player, {"attack": attacks[choice]["card"]})

        def without_id(texts, pk=bout.pk):
            return [re.sub(rf'(/bouts/|^{{"id":){pk}\b', "", text) for text in texts]

        after = catch_up(watching, bout)
        assert all(map(str.__ne__, before, after)), "they should be told that red is ready"
        received.append(without_id(after))
        own.append(without_id(catch_up(reds, bout)))

    for one, other in zip(*received, strict=True):
        assert one.splitlines() == other.splitlines()
    assert all(map(str.__ne__, *own)), "red's own streams should differ"


def test_no_stream_gives_away_the_seed_the_deck_or_the_hand(listen, player, rival, administrator):
    deck = create_deck(player, "Secret plan", [card.id for card in starter_deck(Discipline.BJJ).cards])
    bout = start_bout(player, rival, deck=deck.pk, rules="boxing")
    # Red's come first, so that a message drawn for them is there to be shared by mistake.
    streams = {user: streams_of(listen, bout, user) for user in (player, rival, administrator, None)}
    for user in (player, rival, player):
        move(bout, user, {"attack": "basic-strike"})
        for pair in streams.values():
            catch_up(pair, bout)
    red_deck, blue_deck = (legal_deck(seat.lineup["cards"]) for seat in bout.seats.all())
    hidden = set(red_deck.fight_cards) - set(blue_deck.cards)
    secrets = [
        "Secret plan",
        *(f'"{card.id}"' for card in hidden),
        *(f">{escape(card.name)}<" for card in hidden),
    ]

    for user, pair in streams.items():
        for stream in pair:
            text = "".join(message.data for message in stream.messages)
            assert bout.seed not in text
            assert any(secret in text for secret in secrets) == (user == player)


def test_a_program_that_takes_a_seat_is_then_sent_its_own_prompt_on_the_same_stream(listen, player, rival):
    table = lobby.open_table(player, read_table_request({"game": "fightcard", "open_seats": 1}))
    stream = listen(f"/api/v1/bouts/{table.pk}/stream/", token_for(rival))
    assert stream.next().json["seat"] is None

    lobby.take_seat(rival, table.pk, {})

    assert stream.next().json["prompt"]["id"] == prompt_of(table, rival)["id"]


def test_a_waiting_room_loads_again_when_the_bout_begins(listen, player, rival):
    table = lobby.open_table(player, read_table_request({"game": "fightcard", "open_seats": 1}))
    client, cookie = logged_in(player)
    stream = listen(stream_named_by(client, table.get_absolute_url()), cookie)

    lobby.take_seat(rival, table.pk, {})

    assert stream.rest() == [("reload", None, "now")]


def test_the_streams_of_a_bout_that_has_been_removed_end(listen, checked, client, player):
    table = lobby.open_table(player, read_table_request({"game": "fightcard", "open_seats": 1}))
    path = f"/api/v1/bouts/{table.pk}/stream/?version={table.version}"
    stream = listen(path)

    table.delete()

    assert stream.rest() == []
    assert client.get(path).json()["code"] == "not_found"


def stream_named_by(client, page):
    return LexborHTMLParser(client.get(page).text).css_first("[data-stream]").attributes["data-stream"]


def test_the_lobby_is_told_when_a_table_opens(listen, client, player):
    stream = listen(stream_named_by(client, "/play/"))

    lobby.open_table(player, read_table_request({"game": "fightcard", "open_seats": 1}))

    assert stream.next().name == "changed"


def test_a_lobby_is_out_of_date_just_when_its_lists_would_differ(client, player, rival, reviewer):
    client.force_login(player)

    def changes_it(act):
        path = stream_named_by(client, "/play/")
        act()
        return "changed" in [message.name for message in messages_in(client.get(path))]

    assert changes_it(lambda: lobby.open_table(rival, read_table_request({"open_seats": 1})))
    bout = Bout.objects.get()
    assert changes_it(lambda: lobby.take_seat(player, bout.pk, {}))
    others = start_bout(rival, reviewer)
    assert not changes_it(lambda: move(others, rival))
    assert changes_it(lambda: move(bout, player))
    assert changes_it(lambda: move(bout, rival))
    assert changes_it(lambda: play.concede(rival, others.pk) or play_out(others))


def test_a_page_of_the_last_release_is_told_to_load_again(client, player, rival):
    bout = start_bout(player, rival)

    assert client.get(f"/bouts/{bout.pk}/poll/?version={bout.version}")["HX-Refresh"] == "true"
