import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import User
from bouts.games.hosted import ADAPTERS
from bouts.models import Bout
from bouts.services.lobby import MAX_WAITING_TABLES
from bouts.services.table_requests import read_table_request
from decks.services.editing import create_deck
from games.dice import Dice
from games.trading.decks.starters import starter_deck
from games.trading.enums import Discipline
from tests.support import PASSWORD
from tests.support.bouts import beat, play_out, start_bout
from tests.support.news import told

BOUTS = "/api/v1/bouts/"


def starter_ids(discipline):
    return [card.id for card in starter_deck(Discipline(discipline)).cards]


def test_a_program_fights_a_bot_on_the_worker_and_reads_the_scorecards(api, worker, player):
    client, deck = api(player), create_deck(player, "Mine", starter_ids("muay_thai"))
    reply = client.post(BOUTS, {"game": "trading", "deck": deck.pk, "bots": ["novice"]})
    assert (reply.status_code, reply.json()["status"]) == (201, "live")
    url = f"{BOUTS}{reply.json()['id']}/"

    while (bout := client.get(url).json())["status"] == "live":
        assert bout["scorecards"] == []
        choice = {"prompt": bout["prompt"]["id"], "action": bout["prompt"]["default"]}
        assert client.post(url + "actions/", choice).status_code == 202
        worker.settle()

    events = client.get(url + "events/?page_size=500").json()["results"]
    rounds = sum(event["kind"] == "bell" for event in events)
    assert bout["result"]["ending"] == events[-1]["data"]["ending"]
    assert len(bout["scorecards"]) == 3 * rounds > 0
    assert set(bout["scorecards"][0]) == {"judge", "round", "red", "blue", "reason", "grounds"}
    assert client.get(url + f"events/?after={events[-2]['number']}").json()["results"] == events[-1:]


def test_one_click_puts_a_visitor_in_a_bout_with_hints_and_they_can_keep_the_account(client, db):
    assert "Pick an attack and a defence" in client.post("/play/quick/", follow=True).text
    play_out(Bout.objects.get())

    client.post("/account/keep/", {"username": "Nok", "password1": PASSWORD, "password2": PASSWORD})

    assert User.objects.get().check_password(PASSWORD)
    assert Bout.objects.get().host.username == "Nok"
    second = client.post("/play/quick/", follow=True).text
    assert "data-prompt" in second
    assert "Your corner:" not in second


@pytest.mark.parametrize("published", [True, False])
def test_the_form_offers_somebody_elses_deck_only_if_it_is_published(client, player, rival, published):
    deck = create_deck(rival, "On loan", starter_ids("judo"), published=published)
    client.force_login(player)

    page = client.get(f"/play/new/?game=trading&deck={deck.pk}")

    assert page.status_code == 200
    assert (
        (f'<option value="{deck.pk}" selected>On loan' in page.text) == ("On loan" in page.text) == published
    )


def test_a_guest_whose_name_is_taken_gets_a_longer_one(client, make_user, monkeypatch):
    make_user("guest0007")
    monkeypatch.setattr("accounts.services.guests.secrets.randbelow", lambda _: 7)

    client.post("/play/quick/")

    assert Bout.objects.get().host.username == "Guest00007"


@pytest.mark.parametrize("game", ["trading", "fightcard"])
def test_a_bot_left_to_choose_never_mirrors_its_opponent(game, player):
    adapter, request = ADAPTERS[game], read_table_request({"game": game})
    for seed in range(30):
        dice = Dice(str(seed), "table")
        terms = adapter.terms(player, request.choices, {}, dice)
        own = adapter.lineup(player, {}, terms, dice)

        assert adapter.bot_lineup(terms, dice, own) != own


@pytest.mark.parametrize(("deck", "rules"), [("boxing", "boxing"), ("bjj", "mma"), ("taekwondo", "striking")])
def test_a_bout_defaults_to_the_decks_own_rules(api, player, deck, rules):
    bout = api(player).post(BOUTS, {"deck": deck, "bots": ["random"]}).json()

    assert (bout["view"]["rules"], bout["warnings"]) == (rules, [])


@pytest.mark.parametrize(
    ("change", "status", "cause"),
    [
        ({"deck": 999}, 404, "deck"),
        ({"deck": "sumo"}, 400, "deck: Give a deck's id"),
        ({"opponent": "rival"}, 400, "opponent: There is no such field"),
        ({"game": "chess"}, 400, "game:"),
        ({"bots": ["oracle"]}, 400, "bots.0:"),
        ({"opponents": ["rival"]}, 400, "seats 2, and that makes 3"),
        ({"bots": [], "opponents": ["nobody"]}, 400, "no account named “nobody”"),
        ({"bots": [], "opponents": ["PLAYER"]}, 400, "cannot challenge yourself"),
        ({"clock_seconds": 1}, 400, "clock_seconds:"),
    ],
)
def test_a_bad_request_for_a_bout_names_its_cause_and_makes_nothing(
    api, player, rival, change, status, cause
):
    reply = api(player).post(BOUTS, {"bots": ["novice"], **change})

    assert reply.status_code == status
    assert set(reply.json()) == {"code", "detail", "fields"}
    assert cause in reply.json()["detail"]
    assert not Bout.objects.exists()


def test_an_illegal_deck_or_a_private_one_of_somebody_else_is_refused(api, player, rival):
    short = create_deck(player, "Short", starter_ids("boxing")[1:])
    private = create_deck(rival, "Theirs", starter_ids("boxing"))

    reply = api(player).post(BOUTS, {"deck": short.pk, "bots": ["novice"]})

    assert (reply.status_code, reply.json()["code"]) == (400, "illegal_deck")
    assert "Fighter" in reply.json()["detail"]
    assert api(player).post(BOUTS, {"deck": private.pk, "bots": ["novice"]}).status_code == 404


def test_banned_cards_bring_a_warning_and_the_offer_of_a_starter_before_the_bout(client, api, player):
    client.force_login(player)
    form = {"seat": "novice", "deck": "muay_thai", "rules": "boxing"}

    assert "Use the Boxing starter" in client.post("/play/new/", form).text
    assert not Bout.objects.exists()
    assert client.post("/play/new/", form | {"heeded": "yes"}).status_code == 302
    assert "Boxing rules ban" in api(player).get(f"{BOUTS}{Bout.objects.get().pk}/").json()["warnings"][0]


def test_an_open_table_shows_in_the_lobby_and_its_first_taker_gets_the_seat(
    api, client, player, rival, reviewer
):
    table = api(player).post(BOUTS, {"rules": "lethwei"}).json()
    assert [bout.pk for bout in client.get("/play/").context["open_tables"]] == [table["id"]]

    bout = api(rival).post(f"{BOUTS}{table['id']}/join/", {}).json()

    assert (bout["status"], bout["seat"], bout["seed_hash"]) == ("live", 1, table["seed_hash"])
    assert bout["view"]["events"][0]["id"] == table["terms"]["venue"]
    assert api(reviewer).post(f"{BOUTS}{table['id']}/join/", {}).status_code == 409
    assert not client.get("/play/").context["open_tables"]
    assert "has begun" in player.notifications.get().text


def test_a_private_table_needs_its_link(api, client, player, rival):
    table = api(player).post(BOUTS, {"listed": False}).json()
    client.force_login(rival)

    assert api(rival).get(BOUTS).json()["results"] == []
    assert table["invite"] not in client.get(f"/bouts/{table['id']}/").text
    assert api(rival).get(f"{BOUTS}{table['id']}/").json()["invite"] is None
    assert api(rival).post(f"{BOUTS}{table['id']}/join/", {"invite": "guess"}).status_code == 403
    client.post(f"/bouts/{table['id']}/join/?invite={table['invite']}", {"deck": "kickboxing"})
    assert Bout.objects.get().status == "live"


def test_a_challenge_reaches_only_its_addressee_who_may_decline(api, player, rival, reviewer):
    table = api(player).post(BOUTS, {"opponents": ["Rival"]}).json()
    url = f"{BOUTS}{table['id']}/"

    assert "player challenges you" in rival.notifications.get().text
    assert [bout["id"] for bout in api(rival).get(BOUTS + "?to_move=true").json()["results"]] == [table["id"]]
    assert api(player).get(BOUTS + "?to_move=true").json()["results"] == []
    assert api(reviewer).post(url + "join/", {"invite": table["invite"]}).status_code == 403
    assert api(rival).post(url + "leave/").json()["cancellation"] == "declined"
    assert "declined" in player.notifications.get().text


def test_by_correspondence_a_player_is_told_once_that_it_is_their_move(player, rival):
    play_out(start_bout(player, rival, clock_seconds=86_400))

    assert len(told(rival, "your move")) == 1


def test_a_rematch_swaps_corners_and_begins_when_both_have_asked(api, player, rival):
    first = beat(player, rival, deck="judo", title=True)
    url = f"{BOUTS}{first.pk}/rematch/"

    offer, again = api(rival).post(url).json(), api(rival).post(url).json()
    accepted = api(player).post(url).json()

    assert (offer["status"], accepted["status"]) == ("waiting", "live")
    assert offer["id"] == again["id"] == accepted["id"]
    second = Bout.objects.get(pk=offer["id"])
    assert [seat.user for seat in second.seats.all()] == [rival, player]
    assert (second.terms, second.setup["decks"]) == (first.terms, first.setup["decks"][::-1])
    assert second.seed != first.seed


def test_one_person_cannot_flood_the_lobby(api, player):
    client = api(player)
    replies = [client.post(BOUTS, {}).status_code for _ in range(MAX_WAITING_TABLES + 1)]

    assert replies == [201] * MAX_WAITING_TABLES + [409]


@pytest.mark.parametrize("path", ["/", "/play/", "/players/player/", BOUTS])
def test_lists_of_bouts_cost_the_same_queries_however_long(client, player, rival, path):
    client.force_login(player)

    def queries_after_more_bouts():
        beat(player, rival)
        start_bout(player, rival)
        with CaptureQueriesContext(connection) as queries:
            assert client.get(path).status_code == 200
        return len(queries)

    assert queries_after_more_bouts() == queries_after_more_bouts()
