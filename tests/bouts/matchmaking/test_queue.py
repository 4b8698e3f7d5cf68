"""The queue: who is matched with whom, when, and on what terms."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts.models import User
from bouts.models import Bout, QueuePlace, Rating
from bouts.services import play
from decks.services.editing import update_deck
from games.hosted import GAMES
from moderation.services import blocking, suspension
from tests.support.bouts import play_out
from tests.support.decks import make_deck
from tests.support.streams import logged_in, messages_in

QUEUE, WAITING_PAGE = "/api/v1/queue/", "/play/queue/"


@pytest.fixture
def wait(time_machine):
    """Time stands still, but for a moment after each request and for `wait(seconds)`."""
    time_machine.move_to(timezone.now(), tick=False)
    return lambda seconds=0.01: time_machine.shift(timedelta(seconds=seconds))


@pytest.fixture
def program(api, make_user, wait):
    class Program:
        def __init__(self, name, rating=None):
            self.user = make_user(name)
            self.client = api(self.user)
            if rating:
                Rating.objects.create(user=self.user, game="fightcard", rating=rating)

        def join(self, game="fightcard", **entry):
            reply = self.client.post(QUEUE, {"game": game, **entry})
            assert reply.status_code == 201, reply.text
            wait()
            return reply.json()["bout"]

        def ask(self):
            place = self.client.get(QUEUE).json()
            wait()
            return place

    return Program


@pytest.fixture
def page(client, player, wait):
    """The player's browser, which has just pressed Play now and been shown the wait."""
    client.force_login(player)
    assert "Finding an opponent" in client.post("/play/now/", {"game": "fightcard"}, follow=True).text
    wait()
    return client


def players_of(bout_id):
    return [seat.user.username for seat in Bout.objects.get(pk=bout_id).seats.all()]


@pytest.mark.parametrize("game", GAMES)
def test_two_who_queue_for_a_game_get_one_live_rated_bout(program, game):
    ada, ivo = program("ada"), program("ivo")
    assert ada.ask() == dict.fromkeys(["game", "bout", "rating", "reach", "joined_at"]) | {"status": "out"}

    assert ada.join(game) is None
    bout_id = ivo.join(game)

    assert ada.ask()["bout"] == ivo.ask()["bout"] == Bout.objects.get().pk == bout_id
    bout = ada.client.get(f"/api/v1/bouts/{bout_id}/").json()
    assert (bout["game"], bout["status"], bout["rated"], bout["clock_seconds"]) == (game, "live", True, 60)


def test_a_player_waits_for_one_game_at_a_time(program):
    ada, ivo = program("ada"), program("ivo")
    ada.join("fisto")
    ada.join("fightcard")

    assert ivo.join("fisto") is None


def test_the_closest_rating_is_chosen(program):
    for name, rating in (("low", 1410), ("high", 1560)):
        assert program(name, rating).join() is None

    assert players_of(program("ada", 1500).join()) == ["high", "ada"]


@pytest.mark.parametrize(("gap", "seconds"), [(400, 20), (2000, 45)])
def test_the_reach_widens_with_the_wait_until_anybody_will_do(program, wait, gap, seconds):
    ada, ivo = program("ada", 1000), program("ivo", 1000 + gap)
    ada.join()
    wait(seconds - 1)
    assert ada.ask()["reach"] == 100 + 15 * (seconds - 1)

    assert ivo.join() is None
    wait(1)
    assert ivo.ask()["bout"]


def test_a_program_that_has_stopped_asking_is_passed_over_and_later_forgotten(program, wait):
    ada, ivo = program("ada"), program("ivo")
    ada.join()
    wait(11)

    assert ivo.join() is None
    wait(110)
    assert ada.ask()["status"] == "out"
    assert not Bout.objects.exists()


def test_a_program_that_asks_again_after_a_pause_is_matched(program, wait):
    ada, ivo = program("ada"), program("ivo")
    ada.join()
    wait(60)
    ivo.join()

    assert ada.ask()["bout"]


def test_a_page_that_was_closed_a_moment_ago_gets_no_bout(page, program, wait):
    ivo = program("ivo")

    assert ivo.join() is None
    for _ in range(3):
        wait(2)
        assert ivo.ask()["bout"] is None


def test_nor_does_one_that_was_closed_just_before_the_reach_grew_wide_enough(page, program, wait):
    ivo = program("ivo", 1630)
    ivo.join()
    page.get(WAITING_PAGE)
    wait(3)

    assert ivo.ask()["bout"] is None
    assert page.get(WAITING_PAGE).url == Bout.objects.get().get_absolute_url()


def test_a_page_says_at_once_whether_anybody_else_is_waiting(page, program):
    assert "Nobody else is waiting" in page.get(WAITING_PAGE).text
    program("ivo", 2400).join()
    assert "Nobody else is waiting" not in page.get(WAITING_PAGE).text


def test_an_open_page_is_told_of_a_newcomer_and_its_answer_starts_the_bout(page, program):
    stream = page.get(WAITING_PAGE).context["stream"]
    assert "changed" not in [each.name for each in messages_in(page.get(stream))]
    ivo = program("ivo")
    ivo.join()

    assert "changed" in [each.name for each in messages_in(page.get(stream))]
    reply = page.get(WAITING_PAGE, headers={"HX-Request": "true"})
    assert reply["HX-Redirect"] == f"/bouts/{ivo.ask()['bout']}/"


def test_joining_again_or_leaving_too_late_gives_the_same_bout_until_it_is_played(program):
    ada, ivo = program("ada"), program("ivo")
    ada.join()
    bout_id = ivo.join()

    assert ada.client.delete(QUEUE).json()["code"] == "matched"
    assert ada.join() == bout_id
    play.concede(ada.user, bout_id)
    assert ada.join() is None
    assert ada.client.delete(QUEUE).status_code == 204
    assert ada.client.get(QUEUE).json()["status"] == "out"
    assert play_out(Bout.objects.get()).status == "finished"
    assert ivo.join() is None


@pytest.mark.parametrize("blocker", [0, 1])
def test_a_block_keeps_two_apart_whichever_made_it_and_others_still_meet_them(program, blocker):
    both = program("ada"), program("ivo")
    both[0].join()
    blocking.block(both[blocker].user, both[1 - blocker].user)

    assert both[1].join() is both[0].ask()["bout"] is None
    assert players_of(program("noor").join()) == ["ada", "noor"]


def test_a_suspension_takes_a_player_out_of_the_queue(program, reviewer):
    ada = program("ada")
    ada.join()
    suspension.suspend(reviewer, ada.user, "Abuse.")

    assert not QueuePlace.objects.exists()
    assert program("ivo").join() is None


@pytest.mark.parametrize(
    ("decks", "rules"),
    [
        ((None, None), "striking"),
        (("boxing", None), "boxing"),
        (("lethwei", "lethwei"), "lethwei"),
        (("boxing", "muay_thai"), "striking"),
        (("boxing", "bjj"), "mma"),
    ],
)
def test_the_rules_suit_both_decks(program, decks, rules):
    for name, deck in zip(("ada", "ivo"), decks, strict=True):
        program(name).join("trading", **({"deck": deck} if deck else {}))

    assert Bout.objects.get().terms["rules"] == rules


def test_with_no_deck_named_a_player_brings_their_latest_legal_one_and_it_stays_private(program):
    ada = program("ada")
    deck = make_deck(ada.user)
    update_deck(ada.user, make_deck(ada.user).pk, card_ids=["jab"])
    ada.join("trading")

    own, other = Bout.objects.get(pk=program("ivo").join("trading")).seats.all()

    assert (own.lineup["cards"], own.lineup_public, other.lineup_public) == (
        sorted(deck.card_ids),
        False,
        True,
    )


def test_a_deck_that_is_not_legal_is_refused_and_one_that_stops_being_so_holds_up_nobody(program):
    ada, ivo = program("ada"), program("ivo")
    deck = make_deck(ada.user)
    ada.join("trading", deck=deck.pk)
    update_deck(ada.user, deck.pk, card_ids=["jab"])

    assert ivo.join("trading") is None
    assert (ada.ask()["status"], ivo.ask()["status"]) == ("dropped", "waiting")
    assert ada.client.post(QUEUE, {"deck": deck.pk}).status_code == 400


def test_a_visitor_queues_as_a_guest_and_the_bout_is_not_rated(page, wait):
    visitor = Client()
    assert "1 waiting" in visitor.get("/play/").text
    visitor.post("/play/now/", {"game": "fightcard"})
    wait()

    page.get(WAITING_PAGE)

    assert visitor.get(WAITING_PAGE).url == Bout.objects.get(unrated_because="guest").get_absolute_url()
    assert User.objects.count() == 2


def test_the_bot_on_offer_takes_a_player_out_of_the_queue_with_what_they_brought(player):
    browser, _ = logged_in(player)
    browser.post("/play/now/", {"game": "fightcard", "art": "boxing"})

    reply = browser.post("/play/queue/leave/", {"bot": ""})

    own, bot = Bout.objects.get(pk=reply.url.split("/")[-2]).seats.all()
    assert (own.lineup, bot.bot) == ({"art": "boxing"}, "novice")
    assert browser.get(WAITING_PAGE).url == "/play/"
    asked_meanwhile = browser.get(WAITING_PAGE, headers={"HX-Request": "true"})
    assert "HX-Redirect" not in asked_meanwhile
    assert "You have left the queue" in asked_meanwhile.text
